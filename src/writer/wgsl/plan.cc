// SPDX-License-Identifier: Apache-2.0
//
// Finds what an entry point reaches, and hands out short names.
#include "src/writer/wgsl/plan.h"

#include <cstddef>

#include "src/ast/symbol.h"

namespace umber::writer::wgsl {
namespace {

// What a kept `const_assert` has for a name.
constexpr std::string_view kNameless = " ";

}  // namespace

Plan::Plan(const ast::Module& module, const Changes& changes, Arena& arena)
    : module_(module),
      changes_(changes),
      arena_(arena),
      names_(arena.NewArray<std::string_view>(module.declarations.size())),
      short_names_(arena) {
  if (changes.entry_point != nullptr) {
    KeepReached(*changes.entry_point);
    names_[changes.entry_point->id] = changes.entry_point_name;
  } else {
    for (const ast::Declaration* declaration : module.declarations) {
      names_[declaration->id] = declaration->name.empty() ? kNameless : declaration->name;
    }
  }
  if (!changes.rename) return;

  taken_ = arena.NewArray<bool>(module.symbols->size());
  for (const ast::Declaration* declaration : module.declarations) {
    if (names_[declaration->id] == declaration->name && HostNames(*declaration)) {
      taken_[ast::IndexOf(declaration->symbol)] = true;
    }
  }
  for (const ast::Declaration* declaration : module.declarations) {
    if (Keeps(*declaration) && !declaration->name.empty() && !HostNames(*declaration)) {
      names_[declaration->id] = ShortName(first_local_name_++);
    }
  }
}

// Dependencies come first in `Module::ordered`, so one pass from the end finds them all.
void Plan::KeepReached(const ast::Function& entry_point) {
  const std::span<bool> named = arena_.NewArray<bool>(module_.symbols->size());
  named[ast::IndexOf(entry_point.symbol)] = true;
  for (size_t order = entry_point.order + 1; order-- > 0;) {
    const ast::Declaration& declaration = *module_.ordered[order];
    if (!named[ast::IndexOf(declaration.symbol)]) continue;
    names_[declaration.id] = declaration.name;
    for (const ast::Identifier* name : module_.free_names[declaration.id]) {
      named[ast::IndexOf(name->symbol)] = true;
    }
  }
}

bool Plan::HostNames(const ast::Declaration& declaration) const {
  if (declaration.kind == ast::DeclarationKind::kFunction) {
    return declaration.As<ast::Function>().stage != Stage::kNone;
  }
  return declaration.kind == ast::DeclarationKind::kOverride &&
         !declaration.As<ast::ModuleVariable>().has_explicit_id &&
         changes_.ValueOf(declaration) == nullptr;
}

std::string_view Plan::NameOf(const ast::Declaration& declaration) {
  if (declaration.module_scope) return names_[declaration.id];
  return changes_.rename ? ShortName(first_local_name_ + declaration.id) : declaration.name;
}

std::string_view Plan::ShortName(uint32_t index) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  while (short_names_.size() <= index) {
    char letters[16];
    size_t size = 0;
    for (uint64_t rest = ++next_spelling_; rest != 0; rest = (rest - 1) / kLetters.size()) {
      letters[size++] = kLetters[(rest - 1) % kLetters.size()];
    }
    const std::string_view name(letters, size);
    if (!ast::FindPredeclared(name).name.empty() || name == changes_.entry_point_name) continue;
    if (taken_[ast::IndexOf(module_.symbols->Find(name))]) continue;
    short_names_.Push(arena_.Concatenate({name}));
  }
  return short_names_[index];
}

}  // namespace umber::writer::wgsl
