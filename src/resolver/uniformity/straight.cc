// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/uniformity/straight.h"

#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "src/ast/parts.h"
#include "src/ast/statement.h"
#include "src/builtin/builtin.h"

namespace umber::resolver::uniformity {
namespace {

// In both of these, `may_diverge` says that the control flow may differ from that of the start.
bool StaysStraight(const ast::Expression* expression, bool may_diverge) {
  if (!expression->Has(ast::kCollective)) return true;
  const ast::Op op = expression->op;
  // Derivatives and plain barriers ask nothing of their arguments. Others may, constructors of
  // subgroup matrices among them.
  const bool may_need_arguments =
      op == ast::Op::kWorkgroupUniformLoad || builtin::Has(op, builtin::kSubgroup) ||
      builtin::Has(op, builtin::kMatrix) || expression->type->Has(ast::kHasSubgroupMatrix);
  if (may_diverge || may_need_arguments || op == ast::Op::kLogicalAnd || op == ast::Op::kLogicalOr)
    return false;
  bool is_straight = true;
  ast::ForEachChild(*expression, [&](const ast::Expression* child) {
    is_straight = is_straight && StaysStraight(child, false);
  });
  return is_straight;
}

bool StaysStraight(const ast::Statement* statement, bool may_diverge) {
  if (const auto* block = statement->If<ast::Block>()) {
    for (const ast::Statement* inner : block->statements) {
      if (!StaysStraight(inner, may_diverge)) return false;
      // The paths through a statement meet again if it can end in no other way.
      may_diverge |= inner->behaviors != ast::kNext;
    }
    return true;
  }
  may_diverge |= statement->kind == ast::StatementKind::kIf ||
                 statement->kind == ast::StatementKind::kSwitch ||
                 statement->kind == ast::StatementKind::kLoop;
  bool is_straight = true;
  ast::ForEachPart(*statement, [&](const auto* part) {
    is_straight = is_straight && StaysStraight(part, may_diverge);
  });
  return is_straight;
}

}  // namespace

bool IsStraight(const ast::Function& function) { return StaysStraight(function.body, false); }

}  // namespace umber::resolver::uniformity
