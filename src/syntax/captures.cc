// SPDX-License-Identifier: Apache-2.0

#include "src/syntax/captures.h"

#include <span>

#include "src/ast/names/predeclared.h"
#include "src/ast/names/symbol.h"
#include "src/base/diagnostics.h"

namespace umber::syntax {

void CaptureCheck::Check(const ast::Identifier& use, const ast::Declaration* meant) {
  const ast::Declaration* local = use.declaration;
  const bool was_local = meant != nullptr && !meant->module_scope;
  if (local == nullptr) {
    if (was_local || meant == nullptr) free_uses_.Push({&use, was_local});
    return;
  }
  if (!was_local) return Refuse(use, local);
  if (local->span == meant->span) return;  // A copy keeps the span of its original.

  // A new local stands in for the old one if its edit is of that one, or of what holds it.
  const Step* step = plan_.StepAt(local->span);
  const Node old = index_.NodeOf(*index_.declarations.Find(meant));
  if (step == nullptr || !Holds(step->edit->target, old)) Refuse(use, local);
}

void CaptureCheck::CheckFreeUses() const {
  const ast::SymbolTable& symbols = builder_.symbols();
  const std::span<const ast::Declaration*> scope =
      builder_.arena().NewArray<const ast::Declaration*>(symbols.size());
  for (const ast::Declaration* declaration : builder_.module().declarations) {
    scope[IndexOf(declaration->symbol)] = declaration;
  }
  for (const auto& [use, was_local] : free_uses_) {
    const ast::Declaration* found = scope[IndexOf(use->symbol)];
    if (found != nullptr) {
      const bool stands_in = was_local && plan_.StepAt(found->span) != nullptr;
      if (!stands_in) Refuse(*use, found);
    } else if (was_local && symbols.PredeclaredOf(use->symbol).denotes != ast::Denotes::kNothing) {
      Refuse(*use, nullptr);
    }
  }
}

void CaptureCheck::Refuse(const ast::Identifier& use, const ast::Declaration* found) const {
  Report report = builder_.diagnostics().Error(use.span, "name-capture",
                                               "in the new code, '{}' no longer means what it did",
                                               builder_.symbols().TextOf(use.symbol));
  if (found != nullptr) report.Note(found->span, "it would mean this");
}

}  // namespace umber::syntax
