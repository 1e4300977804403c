// SPDX-License-Identifier: Apache-2.0
//
// WESL's rules for wildcards and for the visibility of declarations.
#include <algorithm>

#include "src/link/limits.h"
#include "src/link/linker.h"

namespace umber::link {
namespace {

bool IsWildcardable(const Unit& unit) {
  return unit.path == kConstantsModule ||
         std::ranges::any_of(unit.file.syntax.wildcardable,
                             [&](Span span) { return unit.Keeps(span); });
}

}  // namespace

bool HasAttribute(const ast::Declaration& declaration,
                  std::initializer_list<ast::AttributeKind> kinds) {
  return std::ranges::any_of(declaration.attributes, [&](const ast::Attribute& attribute) {
    return std::ranges::count(kinds, attribute.kind) != 0;
  });
}

bool IsEntryPoint(const ast::Declaration& declaration) {
  using enum ast::AttributeKind;
  return HasAttribute(declaration, {kVertex, kFragment, kCompute});
}

void Linker::OpenWildcards(Unit& unit) {
  if (unit.wildcards.size() > kMostWildcards) {
    builder_.PassLimit(unit.At(unit.wildcards[kMostWildcards]->span), "link-limit",
                       "wildcards in one file", kMostWildcards);
  }
  for (const Import* import : unit.wildcards) {
    Unit* opened = modules_.FindModule(unit, import->path);
    unit.wildcard_units.Push(opened);
    if (import->is_public) {
      diagnostics_.Error(unit.At(import->span), "unsupported-wildcard",
                         "a wildcard cannot be re-exported; name each item");
    }
    if (opened == nullptr || opened->package() == unit.package()) continue;
    if (!IsWildcardable(*opened)) {
      unit.ReportRule("unsupported_wildcard", import->attributes, Severity::kError, import->span,
                      "unsupported-wildcard", diagnostics_,
                      "'{}' is of another package, and is not marked '@!wildcardable;'",
                      WrittenPath{import->path})
          .Note(unit.At(import->span),
                "name each item, or write '@diagnostic(off, unsupported_wildcard)' before the "
                "import");
    }
    if (unit.package() != root_->package() && opened->path != kConstantsModule) {
      unit.ReportRule("cross_package_wildcard", import->attributes, Severity::kError, import->span,
                      "cross-package-wildcard", diagnostics_,
                      "a library cannot use a wildcard of another package")
          .Note(unit.At(import->span),
                "name each item, or write '@diagnostic(off, cross_package_wildcard)' before the "
                "import");
    }
  }
}

void Linker::CheckShadowing(const Unit& unit) {
  const auto check = [&](ast::Symbol symbol, Span span, ast::Attributes attributes,
                         const Import* import) {
    const std::string_view name = unit.symbols().TextOf(symbol);
    for (size_t i = 0; i < unit.wildcard_units.size(); ++i) {
      const Unit* opened = unit.wildcard_units[i];
      if (opened == nullptr || opened == &unit || !Modules::Exports(*opened, name)) continue;
      // To import by name what the wildcard brings in too hides nothing.
      const Unit::Binding& brought = opened->BindingOf(name);
      const auto follow = [&](const Unit& user, const Import* followed) {
        return modules_.Quietly([&] { return modules_.Follow(user, *followed); });
      };
      if (import != nullptr &&
          follow(unit, import) ==
              (brought.item != nullptr ? brought.item : follow(*opened, brought.import))) {
        continue;
      }
      unit.ReportRule("wildcard_shadow", attributes, Severity::kWarning, span, "wildcard-shadow",
                      diagnostics_, "this hides the '{}' that a wildcard brings in", name)
          .Note(unit.At(unit.wildcards[i]->span), "the wildcard is here");
      return;
    }
  };
  const bool is_wildcardable = !unit.file.syntax.wildcardable.empty() && IsWildcardable(unit);
  if (unit.wildcards.empty() && !is_wildcardable) return;
  for (const Item& item : unit.items) {
    const ast::Declaration& declaration = *item.declaration;
    if (declaration.name.empty()) continue;
    check(declaration.symbol, declaration.span, declaration.attributes, nullptr);
    if (is_wildcardable && unit.VisibilityOf(item) != Visibility::kPrivate &&
        unit.symbols().PredeclaredOf(declaration.symbol).denotes != ast::Denotes::kNothing) {
      unit.ReportRule("builtin_shadow", declaration.attributes, Severity::kWarning,
                      declaration.span, "builtin-shadow", diagnostics_,
                      "a wildcard of this module would hide the predeclared '{}'",
                      declaration.name);
    }
  }
  for (const Import& import : unit.file.syntax.imports) {
    if (import.name != ast::Symbol::kNone && unit.Keeps(import.span))
      check(import.name, import.span, import.attributes, &import);
  }
}

void Linker::CheckItem(const Item& item) {
  const Unit& unit = *item.unit;
  const ast::Declaration& declaration = *item.declaration;
  const Span span = unit.At(declaration.span);
  if (item.twin != nullptr) {
    diagnostics_
        .Error(unit.At(item.twin->span), "redeclaration", "'{}' is already declared",
               declaration.name)
        .Note(span, "the first declaration is here");
  }
  if (declaration.kind == ast::DeclarationKind::kAlias) CheckAlias(item);
  if (unit.VisibilityOf(item) != Visibility::kPrivate) return;
  if (IsEntryPoint(declaration) || HasAttribute(declaration, {ast::AttributeKind::kBinding})) {
    diagnostics_.Error(span, "not-visible", "'{}' cannot be private, since the host must see it",
                       declaration.name);
  } else if (declaration.kind == ast::DeclarationKind::kOverride &&
             declaration.As<ast::Variable>().initializer == nullptr) {
    diagnostics_.Error(span, "not-visible",
                       "'{}' needs an initializer, since the host cannot set a private override",
                       declaration.name);
  }
}

// An alias would let others make values of a structure that they cannot see.
void Linker::CheckAlias(const Item& item) {
  const Visibility visibility = item.unit->VisibilityOf(item);
  const Item* target = &item;
  // A longer chain is checked from its later aliases, if it is no cycle.
  for (size_t steps = 0;
       steps < kMostReexports && target->declaration->kind == ast::DeclarationKind::kAlias;
       ++steps) {
    const auto* name = target->declaration->As<ast::Alias>().written_type->If<ast::Identifier>();
    if (name == nullptr) return;
    target =
        modules_.Quietly([&] { return modules_.LookUp(*target->unit, *name); }).value_or(nullptr);
    if (target == nullptr) return;
  }
  if (target->declaration->kind == ast::DeclarationKind::kStruct &&
      target->unit->VisibilityOf(*target) < visibility) {
    diagnostics_
        .Error(item.unit->At(item.declaration->span), "not-visible",
               "the alias '{}' is more visible than the structure that it names",
               item.declaration->name)
        .Note(target->unit->At(target->declaration->span), "the structure is declared here");
  }
}

}  // namespace umber::link
