// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/transforms/aggregate_uses.h"

#include <span>

namespace umber::writer::text {

const ast::Expression* AggregateUses::RewriteExpression(const ast::Expression& expression) {
  if (const auto* index = expression.If<ast::Index>()) {
    const ast::Expression* object = Replacement(index->object, Use::kObject);
    return object != nullptr ? b.Index({object, index->index}, index->proven_safe) : nullptr;
  }
  if (const auto* member = expression.If<ast::Member>()) {
    const ast::Expression* object = Replacement(member->object, Use::kObject);
    return object != nullptr ? b.Member(object, member->index) : nullptr;
  }
  return RewriteArguments(expression.As<ast::Call>());
}

const ast::Expression* AggregateUses::RewriteArguments(const ast::Call& call) {
  std::span<const ast::Expression*> changed;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const ast::Expression* argument = Replacement(call.arguments[i], Use::kOperand);
    if (argument == nullptr) continue;
    if (changed.empty()) changed = context.arena.Copy(call.arguments);
    changed[i] = argument;
  }
  return changed.empty() ? nullptr : b.Rebuild(call, ast::Expressions(changed));
}

bool AggregateUses::RewriteStatement(const ast::Statement& statement) {
  const ast::Expression* value = nullptr;
  if (const auto* store = statement.If<ast::Assign>()) {
    value = Replacement(store->value, Use::kOperand);
    if (value != nullptr) b.Store({store->target, value});
  } else if (const auto* declare = statement.If<ast::Declare>()) {
    value = Replacement(declare->variable->initializer, Use::kInitializer);
    if (value != nullptr) b.Redeclare(*declare->variable, value);
  } else {
    value = Replacement(statement.As<ast::Return>().value, Use::kOperand);
    if (value != nullptr) b.Return(value);
  }
  return value != nullptr;
}

}  // namespace umber::writer::text
