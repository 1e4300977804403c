// SPDX-License-Identifier: Apache-2.0
//
// Sees to it that each of the author's names means after a rewrite what it meant before, or else
// the new declaration that stands in for the old one.
//
// The copier reports a new local that hides something. This adds what only a rewrite can do: hide a
// predeclared name at module scope, or take a local away so that its uses find something else.
#ifndef UMBER_SRC_SYNTAX_CAPTURES_H_
#define UMBER_SRC_SYNTAX_CAPTURES_H_

#include "src/ast/builder.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/base/vector.h"
#include "src/syntax/index.h"
#include "src/syntax/plan.h"

namespace umber::syntax {

class CaptureCheck {
 public:
  CaptureCheck(const Index& index, const Plan& plan, ast::Builder& builder)
      : index_(index), plan_(plan), builder_(builder), free_uses_(builder.arena()) {}

  // `use` is in the new tree, and `meant` in the old. Null stands for what is predeclared.
  void Check(const ast::Identifier& use, const ast::Declaration* meant);
  // Call it once the builder is finished, and so the module's scope is known.
  void CheckFreeUses() const;

 private:
  struct FreeUse {
    const ast::Identifier* use;
    bool was_local;  // Or else it was predeclared.
  };

  void Refuse(const ast::Identifier& use, const ast::Declaration* found) const;

  const Index& index_;
  const Plan& plan_;
  ast::Builder& builder_;
  Vector<FreeUse> free_uses_;
};

}  // namespace umber::syntax

#endif  // UMBER_SRC_SYNTAX_CAPTURES_H_
