// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/names/order.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "src/ast/names/symbol.h"
#include "src/base/vector.h"
#include "src/resolver/mutable.h"

namespace umber::resolver {
namespace {

constexpr ast::Declaration kOmitted = {.kind = ast::DeclarationKind::kAlias,
                                       .module_scope = true,
                                       .broken = true,
                                       .order = UINT32_MAX};

// A declaration on the path of the depth-first search, and its next mention to follow.
struct Visit {
  const ast::Declaration* declaration;
  const ast::Identifier* const* next;
  const ast::Identifier* const* end;
};

// A cycle may come of a declaration that hides a predeclared type by mistake, as `fn f32()` does.
// Returns whether it has reported such a cause.
bool ReportHiddenType(List<Visit> cycle, const ast::SymbolTable& symbols, const char* code,
                      Diagnostics& diagnostics) {
  for (size_t i = 0; i < cycle.size(); ++i) {
    const ast::Declaration& used = *cycle[(i + 1) % cycle.size()].declaration;
    const ast::Denotes denotes = symbols.PredeclaredOf(used.symbol).denotes;
    if (denotes == ast::Denotes::kNothing || denotes == ast::Denotes::kBuiltinFunction) continue;
    diagnostics
        .Error(cycle[i].next[-1]->span, code,
               "the predeclared '{}' is hidden in the whole module, so '{}' depends on itself",
               used.name, cycle[i].declaration->name)
        .Note(used.span, "this declaration hides it; give it another name");
    return true;
  }
  return false;
}

// `cycle` runs from the declaration that was met again to the one that mentions it.
void ReportCycle(List<Visit> cycle, const ast::SymbolTable& symbols, Diagnostics& diagnostics) {
  constexpr size_t kMostNotes = 16;
  const ast::Declaration& first = *cycle[0].declaration;
  const bool is_function = first.kind == ast::DeclarationKind::kFunction;
  const char* code = is_function ? "recursion" : "cyclic-declaration";
  if (ReportHiddenType(cycle, symbols, code, diagnostics)) return;
  Report report =
      is_function
          ? diagnostics.Error(first.span, code, "'{}' calls itself, and WGSL has no recursion",
                              first.name)
          : diagnostics.Error(first.span, code, "'{}' is defined in terms of itself", first.name);
  for (size_t i = 0; i < cycle.size(); ++i) {
    if (i == kMostNotes && i + 2 < cycle.size()) {
      report.Note(cycle[i].declaration->span, "the cycle goes on through {} more declarations",
                  cycle.size() - 1 - i);
      i = cycle.size() - 1;
    }
    const ast::Declaration& used = *cycle[(i + 1) % cycle.size()].declaration;
    report.Note(cycle[i].next[-1]->span, "'{}' {} '{}' here", cycle[i].declaration->name,
                used.kind == ast::DeclarationKind::kFunction ? "calls" : "uses", used.name);
    if (symbols.PredeclaredOf(used.symbol).denotes == ast::Denotes::kBuiltinFunction) {
      report.Note(used.span, "this declaration hides the builtin function '{}'", used.name);
    }
  }
}

}  // namespace

List<const ast::Declaration*> DeclareModuleScope(const ast::Module& module,
                                                 List<ast::Symbol> omitted, Arena& arena,
                                                 Diagnostics& diagnostics) {
  const auto scope = arena.NewArray<const ast::Declaration*>(module.symbols->size());
  for (const ast::Declaration* declaration : module.declarations) {
    if (declaration->symbol == ast::Symbol::kNone) continue;
    const ast::Declaration*& slot = scope[IndexOf(declaration->symbol)];
    if (slot == nullptr || slot->broken) slot = declaration;
    if (slot == declaration || declaration->broken) continue;
    const bool overloads = slot->kind == ast::DeclarationKind::kFunction &&
                           declaration->kind == ast::DeclarationKind::kFunction;
    diagnostics
        .Error(declaration->span, "redeclaration", "'{}' is already declared{}", declaration->name,
               overloads ? ", and functions cannot be overloaded" : "")
        .Note(slot->span, "the first declaration is here");
  }
  for (const ast::Symbol symbol : omitted) {
    if (scope[IndexOf(symbol)] == nullptr) scope[IndexOf(symbol)] = &kOmitted;
  }
  return scope;
}

void OrderDeclarations(ast::Module& module, List<const ast::Declaration*> scope, Arena& arena,
                       Diagnostics& diagnostics) {
  // By id: one of these, or the declaration's depth on the path, from 1.
  constexpr uint32_t kUnseen = 0;
  constexpr uint32_t kDone = UINT32_MAX;
  const auto states = arena.NewArray<uint32_t>(module.declarations.size());
  Vector<const ast::Declaration*> ordered(arena, module.declarations.size());
  Vector<Visit> path(arena, 8);
  const auto enter = [&](const ast::Declaration* declaration) {
    const List<const ast::Identifier*> names = module.free_names[declaration->id];
    path.Push({declaration, names.data(), names.data() + names.size()});
    states[declaration->id] = static_cast<uint32_t>(path.size());
  };
  const auto is_pending = [&](const ast::Identifier* name) {
    const ast::Declaration* used = scope[IndexOf(name->symbol)];
    return used != nullptr && !used->broken && states[used->id] != kDone;
  };

  for (const ast::Declaration* root : module.declarations) {
    if (states[root->id] == kUnseen && !root->broken) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const ast::Identifier* const* name = std::ranges::find_if(visit.next, visit.end, is_pending);
      if (name == visit.end) {
        const ast::Declaration* done = path.Pop().declaration;
        states[done->id] = kDone;
        Mutable(*done).order = static_cast<uint32_t>(ordered.size());
        ordered.Push(done);
        continue;
      }
      visit.next = name + 1;
      const ast::Declaration* used = scope[IndexOf((*name)->symbol)];
      if (states[used->id] == kUnseen) {
        enter(used);
      } else {
        ReportCycle(path.list().subspan(states[used->id] - 1), *module.symbols, diagnostics);
      }
    }
  }
  // A broken declaration may use any sound one, and nothing may use it.
  for (size_t id = 0; ordered.size() < module.declarations.size(); ++id) {
    if (!module.declarations[id]->broken) continue;
    Mutable(*module.declarations[id]).order = kOmitted.order;
    ordered.Push(module.declarations[id]);
  }
  module.ordered = ordered.list();
}

}  // namespace umber::resolver
