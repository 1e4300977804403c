// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/resolve.h"

#include "src/resolver/names/order.h"
#include "src/resolver/resolver.h"
#include "src/resolver/uniformity/uniformity.h"

namespace umber::resolver {

using ast::DeclarationKind;

Resolver::Resolver(ast::Module& module, const ast::Omissions& omissions, Arena& arena,
                   Diagnostics& diagnostics)
    : module_(module),
      symbols_(*module.symbols),
      omits_statements_(omissions.has_statements),
      arena_(arena),
      diagnostics_(diagnostics),
      matcher_(module.types, diagnostics, &module.sources),
      conversions_(module.types, arena),
      evaluator_(arena, diagnostics),
      steps_(arena, diagnostics),
      aliases_(steps_, arena, diagnostics),
      shaders_(module, steps_, arena, diagnostics),
      module_scope_(DeclareModuleScope(module, omissions.names, arena, diagnostics)),
      facts_(arena.NewArray<Facts>(module.declarations.size())),
      aliased_counts_(arena),
      claims_(arena),
      filters_(arena),
      member_indices_(arena),
      wide_atomics_(arena),
      uniform_layouts_(arena),
      operand_values_(arena),
      locations_(arena),
      uses_(arena),
      calls_(arena),
      locals_(arena),
      bypassing_(arena) {}

void Resolver::Run() {
  for (const ast::DiagnosticControl& control : module_.diagnostic_controls) {
    CheckFilter(control, kDirectiveScope);
  }
  OrderDeclarations(module_, module_scope_, arena_, diagnostics_);
  for (const ast::Declaration* declaration : module_.ordered) {
    if (declaration->broken) [[unlikely]] {
      InSilence([&] { ResolveDeclaration(Mutable(*declaration)); });
    } else {
      ResolveDeclaration(Mutable(*declaration));
    }
  }
  // An error outside the functions can leave any of them untyped, with no error of its own.
  if (diagnostics_.error_count() == errors_in_functions_ && !diagnostics_.full()) {
    // Its graph is of no use afterwards, and a program may be kept for long.
    const auto sound = errors_in_functions_ == 0 ? module_.ordered : SoundFunctions();
    arena_.WithScratch(
        [&](Arena& scratch) { AnalyzeUniformity(module_, sound, scratch, diagnostics_); });
  }

  Vector<const ast::Function*> entry_points(arena_);
  Vector<const ast::ModuleVariable*> overrides(arena_);
  for (const ast::Declaration* declaration : module_.declarations) {
    if (declaration->broken) continue;
    if (declaration->kind == DeclarationKind::kOverride) {
      overrides.Push(&declaration->As<ast::ModuleVariable>());
    } else if (declaration->kind == DeclarationKind::kFunction) {
      const auto& function = declaration->As<ast::Function>();
      if (function.stage != Stage::kNone) entry_points.Push(&function);
    }
  }
  module_.entry_points = entry_points.list();
  module_.overrides = overrides.list();

  AssignOverrideIds();
  aliases_.Finish(module_);
  shaders_.Check();
}

// Those with no error in them or in what they call, callees first.
List<const ast::Declaration*> Resolver::SoundFunctions() {
  Vector<const ast::Declaration*> sound(arena_);
  for (const ast::Declaration* declaration : module_.ordered) {
    if (declaration->kind != DeclarationKind::kFunction) continue;
    bool& flawed = facts_[declaration->id].flawed;
    for (const ast::CallSite& call : declaration->As<ast::Function>().summary.calls) {
      flawed |= facts_[call.callee->id].flawed;
    }
    if (!flawed) sound.Push(declaration);
  }
  return sound.list();
}

void Resolver::ResolveDeclaration(ast::Declaration& declaration) {
  current_ = &declaration;
  unknown_names_scope_ = NewScope();
  uses_.Clear();
  calls_.Clear();
  switch (declaration.kind) {
    case DeclarationKind::kFunction:
      ResolveFunction(static_cast<ast::Function&>(declaration));
      break;
    case DeclarationKind::kStruct:
      ResolveStruct(static_cast<ast::StructDeclaration&>(declaration));
      break;
    case DeclarationKind::kAlias: ResolveAlias(static_cast<ast::Alias&>(declaration)); break;
    case DeclarationKind::kConstAssert:
      ResolveAssertion(static_cast<ast::ModuleAssert&>(declaration).condition);
      break;
    case DeclarationKind::kVar:
    case DeclarationKind::kLet:
    case DeclarationKind::kConst:
    case DeclarationKind::kOverride:
    case DeclarationKind::kParameter: {
      auto& variable = static_cast<ast::ModuleVariable&>(declaration);
      ResolveVariable(variable);
      if (variable.space == ast::AddressSpace::kWorkgroup) AddUsesOfAliasedCount(variable);
      if (!uses_.empty()) variable.uses = uses_.Take(0);
      break;
    }
  }
}

// For a message. A tree that was not parsed may have no text.
std::string_view Resolver::TextOf(Span span) const {
  const std::string_view text = module_.sources.TextOf(span);
  return text.empty() ? "..." : text;
}

// Where the key was claimed before, if it was.
std::optional<Span> Resolver::EarlierClaim(Claim claim, Span span) {
  const size_t before = claims_.size();
  Span& first = claims_[claim];
  if (claims_.size() == before) return first;
  first = span;
  return std::nullopt;
}

void Resolve(ast::Module& module, const ast::Omissions& omissions, Arena& arena,
             Diagnostics& diagnostics) {
  const bool was_muted = diagnostics.Mute(omissions.are_unknown);
  Resolver(module, omissions, arena, diagnostics).Run();
  diagnostics.Mute(was_muted);
}

}  // namespace umber::resolver
