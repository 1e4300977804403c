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

// The whole of a parsed statement, from its attributes to its last brace. It leaves out any `;`.
inline Span WholeSpanOf(const Statement& statement) {
  const auto from = [&](Attributes attributes, Span last) -> Span {
    return {attributes.empty() ? statement.span.begin : attributes[0].span.begin, last.end};
  };
  if (const auto* block = statement.If<Block>()) return from(block->attributes, block->span);
  if (const auto* loop = statement.If<Loop>()) return from(loop->attributes, loop->body->span);
  if (const auto* choice = statement.If<Switch>())
    return from(choice->attributes, choice->body_span);
  const auto* branch = statement.If<IfElse>();
  if (branch == nullptr) return statement.span;
  return from(branch->attributes,
              branch->otherwise != nullptr ? WholeSpanOf(*branch->otherwise) : branch->body->span);
}

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_PARTS_H_
