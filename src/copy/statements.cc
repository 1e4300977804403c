// SPDX-License-Identifier: Apache-2.0
//
// Copies statements, and opens the scopes that the parser would.
#include <cstddef>

#include "src/copy/copier.h"

namespace umber::copy {
namespace {

using ast::StatementKind;

// Whether these can be the initializer of a `for`, or else its update.
bool FitsInHeader(ast::Statements statements, bool is_initializer) {
  if (statements.size() != 1) return statements.empty();
  const StatementKind kind = statements[0]->kind;
  return kind == StatementKind::kAssign || kind == StatementKind::kEvaluate ||
         (is_initializer && kind == StatementKind::kDeclare);
}

}  // namespace

void Copier::CopyStatement(const ast::Statement& statement) {
  statements_.Push(CopyNode(statement));
}

void Copier::CopyContents(const ast::Block& block) {
  for (const ast::Statement* statement : block.statements) CopyStatement(*statement);
}

const ast::Block* Copier::Copy(const ast::Block* block) {
  if (block == nullptr) return nullptr;
  const size_t scope = to_.OpenScope();
  const ast::Block* copy = CopyInThisScope(*block);
  to_.CloseScope(scope);
  return copy;
}

const ast::Block* Copier::CopyInThisScope(const ast::Block& block) {
  const ast::Attributes attributes = AttributesOf(block.attributes);
  const size_t mark = statements_.size();
  CopyContents(block);
  return to_.NewBlock(At(block.span), statements_.Take(mark), attributes);
}

const ast::Statement* Copier::CopyNode(const ast::Statement& statement) {
  const Span span = At(statement.span);
  switch (statement.kind) {
    case StatementKind::kBlock: return Copy(&statement.As<ast::Block>());
    case StatementKind::kDeclare:
      return to_.NewDeclare(span, *CopyLocal(*statement.As<ast::Declare>().variable));
    case StatementKind::kAssign: {
      const auto& assign = statement.As<ast::Assign>();
      const ast::Expression* target = Copy(assign.target);
      return to_.NewAssign(span, target, assign.op, Copy(assign.value));
    }
    case StatementKind::kEvaluate: {
      const auto* call = Copy(statement.As<ast::Evaluate>().call)->If<ast::Call>();
      if (call == nullptr) arena_.InternalError("a call statement has no call");
      return to_.NewEvaluate(span, *call);
    }
    case StatementKind::kIf: return CopyIf(statement.As<ast::IfElse>());
    case StatementKind::kSwitch: return CopySwitch(statement.As<ast::Switch>());
    case StatementKind::kLoop: {
      const auto& loop = statement.As<ast::Loop>();
      return loop.form == ast::LoopForm::kLoop ? CopyLoop(loop) : CopyForOrWhile(loop);
    }
    case StatementKind::kReturn:
      return to_.NewReturn(span, Copy(statement.As<ast::Return>().value));
    case StatementKind::kConstAssert:
      return to_.NewConstAssert(span, Copy(statement.As<ast::ConstAssert>().condition));
    default: return to_.NewJump(span, statement.kind);
  }
}

const ast::Statement* Copier::CopyIf(const ast::IfElse& statement) {
  const ast::Attributes attributes = AttributesOf(statement.attributes);
  const ast::Expression* condition = Copy(statement.condition);
  const ast::Block* body = Copy(statement.body);
  const ast::Statement* otherwise = statement.otherwise;
  if (otherwise != nullptr && otherwise->kind == StatementKind::kIf) {
    const size_t mark = statements_.size();
    const size_t scope = to_.OpenScope();
    CopyStatement(*otherwise);
    to_.CloseScope(scope);
    const ast::Statements rest = statements_.Take(mark);
    const auto* clause = rest.size() == 1 ? rest[0]->If<ast::IfElse>() : nullptr;
    if (clause != nullptr && clause->attributes.empty()) {
      otherwise = clause;
    } else {
      otherwise = rest.empty() ? nullptr : to_.NewBlock(At(otherwise->span), rest);
    }
  } else if (otherwise != nullptr) {
    otherwise = Copy(&otherwise->As<ast::Block>());
  }
  return to_.NewIf(At(statement.span), condition, body, otherwise, attributes);
}

const ast::Statement* Copier::CopySwitch(const ast::Switch& statement) {
  const ast::Attributes attributes = AttributesOf(statement.attributes);
  const ast::Expression* selector = Copy(statement.selector);
  const ast::Attributes body_attributes = AttributesOf(statement.body_attributes);
  Vector<ast::Clause> clauses(arena_, statement.clauses.size());
  for (const ast::Clause& clause : statement.clauses) {
    if (KeepsClause(clause))
      clauses.Push({Copy(clause.selectors), Copy(clause.body), At(clause.span)});
  }
  ast::Switch* copy =
      to_.NewSwitch(At(statement.span), selector, clauses.list(), attributes, body_attributes);
  copy->body_span = At(statement.body_span);
  return copy;
}

const ast::Statement* Copier::CopyLoop(const ast::Loop& loop) {
  const ast::Attributes attributes = AttributesOf(loop.attributes);
  const size_t body_scope = to_.OpenScope();
  const ast::Block* body = CopyInThisScope(*loop.body);
  const size_t continuing_scope = to_.OpenScope();
  const ast::Block* continuing =
      loop.continuing != nullptr ? CopyInThisScope(*loop.continuing) : nullptr;
  const ast::Expression* break_if = Copy(loop.break_if);
  to_.CloseScope(continuing_scope);
  to_.CloseScope(body_scope);
  return to_.NewLoop(At(loop.span), loop.form, nullptr, nullptr, body, continuing, break_if,
                     attributes);
}

// If the header cannot hold what the hooks make of it, the result is the spec's desugaring:
//
//   { initializer; loop { if !condition { break; } { body } continuing { update } } }
const ast::Statement* Copier::CopyForOrWhile(const ast::Loop& loop) {
  const Span span = At(loop.span);
  const ast::Attributes attributes = AttributesOf(loop.attributes);
  const size_t scope = to_.OpenScope();
  const size_t mark = statements_.size();
  if (loop.initializer != nullptr) CopyStatement(*loop.initializer);
  const ast::Expression* condition = Copy(loop.condition);
  const ast::Block* update = Copy(loop.continuing);
  if (update != nullptr && update->statements.empty()) update = nullptr;
  const ast::Block* body = Copy(loop.body);
  to_.CloseScope(scope);

  const bool update_fits = update == nullptr || FitsInHeader(update->statements, false);
  if (update_fits && FitsInHeader(statements_.list().subspan(mark), true)) {
    const ast::Statement* initializer = statements_.size() > mark ? statements_.Pop() : nullptr;
    return to_.NewLoop(span, loop.form, initializer, condition, body, update, nullptr, attributes);
  }
  statements_.Push(to_.NewLoop(span, ast::LoopForm::kLoop, nullptr, nullptr,
                               BodyWithExit(condition, body), update, nullptr));
  return to_.NewBlock(span, statements_.Take(mark), attributes);
}

const ast::Block* Copier::BodyWithExit(const ast::Expression* condition, const ast::Block* body) {
  const size_t mark = statements_.size();
  if (condition != nullptr) {
    const Span span = condition->span;
    statements_.Push(to_.NewJump(span, StatementKind::kBreak));
    const ast::Block* exit = to_.NewBlock(span, statements_.Take(mark));
    statements_.Push(to_.NewIf(span, to_.NewUnary(span, ast::Op::kNot, condition), exit, nullptr));
  }
  statements_.Push(body);
  return to_.NewBlock(body->span, statements_.Take(mark));
}

}  // namespace umber::copy
