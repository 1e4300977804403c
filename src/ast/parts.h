// SPDX-License-Identifier: Apache-2.0
//
// One step of a walk over statements.
#ifndef UMBER_SRC_AST_PARTS_H_
#define UMBER_SRC_AST_PARTS_H_

#include "src/ast/declaration.h"
#include "src/ast/statement.h"

namespace umber::ast {

// Calls `visit` with each `const Statement*` and `const Expression*` that is a part of `statement`,
// in evaluation order. Types, attributes and case selectors are not parts.
template <typename Visit>
void ForEachPart(const Statement& statement, Visit visit) {
  const auto each = [&](const auto*... parts) {
    ((parts != nullptr ? visit(parts) : void()), ...);
  };
  switch (statement.kind) {
    case StatementKind::kBlock:
      for (const Statement* inner : statement.As<Block>().statements) visit(inner);
      return;
    case StatementKind::kDeclare: return each(statement.As<Declare>().variable->initializer);
    case StatementKind::kAssign:
      return each(statement.As<Assign>().target, statement.As<Assign>().value);
    case StatementKind::kEvaluate: return each(statement.As<Evaluate>().call);
    case StatementKind::kIf: {
      const auto& branch = statement.As<IfElse>();
      return each(branch.condition, branch.body, branch.otherwise);
    }
    case StatementKind::kSwitch:
      each(statement.As<Switch>().selector);
      for (const Clause& clause : statement.As<Switch>().clauses) each(clause.body);
      return;
    case StatementKind::kLoop: {
      const auto& loop = statement.As<Loop>();
      return each(loop.initializer, loop.condition, loop.body, loop.continuing, loop.break_if);
    }
    case StatementKind::kReturn: return each(statement.As<Return>().value);
    case StatementKind::kConstAssert: return each(statement.As<ConstAssert>().condition);
    case StatementKind::kOutput: return each(statement.As<SetOutput>().value);
    case StatementKind::kBreak:
    case StatementKind::kContinue:
    case StatementKind::kDiscard: return;
  }
}

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_PARTS_H_
