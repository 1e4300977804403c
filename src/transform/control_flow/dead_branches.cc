// SPDX-License-Identifier: Apache-2.0
//
// Drops the code that the values of overrides make dead, and the functions that only it calls. That
// code is cloned first, so its errors are reported and its resources keep their slots.
//
//   if FAST { a(); } else { b(); }               =>   a();
//   switch MODE { case 1 { a(); } default {} }        a();
//   let on = TRACE;  while on && more() { ... }       let on = false;
//   select(x, y, FAST)                                y

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "src/ast/parts.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

// The value of a bool, i32 or u32, if that is easy to see. It looks only `depth` levels down.
std::optional<int64_t> SettledValue(const Expression* expression, int depth = 4) {
  const Type* type = expression->type;
  if (depth == 0 || !type->IsScalar() || !(type->IsBool() || type->IsNarrowInteger()))
    return std::nullopt;
  if (const ast::Value* known = ValueOf(expression)) return known->lanes[0].AsInt();
  if (const ast::Variable* variable = VariableOf(expression)) {
    if (variable->kind != ast::DeclarationKind::kLet) return std::nullopt;
    return SettledValue(variable->initializer, depth - 1);
  }
  if (!type->IsBool()) return std::nullopt;
  if (expression->op == Op::kNot) {
    const auto operand = SettledValue(expression->As<ast::Unary>().operand, depth - 1);
    return operand ? std::optional(1 - *operand) : std::nullopt;
  }
  const auto* binary = expression->If<ast::Binary>();
  if (binary == nullptr) return std::nullopt;
  const std::optional<int64_t> left = SettledValue(binary->left, depth - 1);
  const std::optional<int64_t> right = SettledValue(binary->right, depth - 1);
  // No expression writes, so either operand may decide.
  if (binary->op == Op::kLogicalAnd && (left == 0 || right == 0)) return 0;
  if (binary->op == Op::kLogicalOr && (left == 1 || right == 1)) return 1;
  if (!left || !right) return std::nullopt;
  switch (binary->op) {
    case Op::kLogicalAnd:
    case Op::kLogicalOr: return left;
    case Op::kEqual: return *left == *right;
    case Op::kNotEqual: return *left != *right;
    case Op::kLess: return *left < *right;
    case Op::kLessEqual: return *left <= *right;
    case Op::kGreater: return *left > *right;
    case Op::kGreaterEqual: return *left >= *right;
    default: return std::nullopt;
  }
}

class DeadBranches final : public Transform {
 public:
  explicit DeadBranches(Context& shared) : Transform(shared) {
    Want({Op::kIf, Op::kSwitch, Op::kLoop, Op::kSelect});
  }

  const Expression* RewriteExpression(const Expression& select) override {
    const ast::Expressions operands = select.As<ast::Call>().arguments;
    const std::optional<int64_t> condition = Settle(operands[2]);
    if (!condition) return nullptr;
    return b.AtRunTime("chosen", operands[*condition != 0 ? 1 : 0]);
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    if (const auto* branch = statement.If<ast::IfElse>()) {
      const std::optional<int64_t> condition = Settle(branch->condition);
      if (condition) Keep(*condition != 0 ? branch->body : branch->otherwise);
      return condition.has_value();
    }
    if (const auto* loop = statement.If<ast::Loop>()) return RewriteLoop(*loop);
    const auto& choice = statement.As<ast::Switch>();
    const std::optional<int64_t> selector = Settle(choice.selector);
    if (!selector) return false;
    const ast::Block* body = BodyFor(choice, *selector);
    body->Has(ast::kBreaks) ? b.Breakable(body) : Keep(body);
    return true;
  }

  // Generated functions stay: a later transform may still call one.
  void Finish() override {
    if (!may_have_dropped_) return;
    Vector<ast::Function*>& functions = context.lowered.functions;
    is_called_ = context.arena.NewArray<bool>(context.lowered.function_count);
    const auto is_dead = [&](const ast::Function* function) {
      return !function->generated && !is_called_[function->id];
    };
    for (size_t i = functions.size(); i-- > 0;) {
      if (!is_dead(functions[i])) NoteCalls(functions[i]->body);
    }
    functions.Truncate(static_cast<size_t>(
        std::remove_if(functions.begin(), functions.end(), is_dead) - functions.begin()));
  }

 private:
  std::optional<int64_t> Settle(const Expression* expression) {
    const std::optional<int64_t> value = SettledValue(expression);
    may_have_dropped_ |= value.has_value();
    return value;
  }

  bool RewriteLoop(const ast::Loop& loop) {
    // It has lost its every exit, and gets a dead one back. Else the code after it would go, with
    // the names that a `break if` may need.
    if (loop.behaviors == 0) {
      ast::Loop endless = loop;
      endless.body = b.Block([&] {
        b.If(b.Bool(false), [&] { b.Break(); });
        b.Splice(loop.body->statements);
      });
      b.Loop(endless);
      return true;
    }
    // Only the initializer of a `let` may be a call that writes.
    const bool may_write =
        loop.initializer != nullptr &&
        loop.initializer->As<ast::Declare>().variable->kind == ast::DeclarationKind::kLet;
    return !may_write && loop.condition != nullptr && Settle(loop.condition) == 0;
  }

  static const ast::Block* BodyFor(const ast::Switch& choice, int64_t value) {
    const ast::Block* body = nullptr;
    for (const ast::Clause& clause : choice.clauses) {
      for (const Expression* selector : clause.selectors) {
        if (selector == nullptr) {
          body = clause.body;
        } else if (ValueOf(selector)->lanes[0].AsInt() == value) {
          return clause.body;
        }
      }
    }
    return body;
  }

  // A block stays one, for the scope of its names.
  void Keep(const ast::Statement* live) {
    if (live != nullptr) b.Splice(live);
  }

  void NoteCalls(const ast::Statement* statement) {
    ForEachPart(*statement, [&](const auto* part) { NoteCalls(part); });
  }
  void NoteCalls(const Expression* expression) {
    if (expression->op == Op::kCall) is_called_[CalleeOf(expression->As<ast::Call>()).id] = true;
    ForEachChild(*expression, [&](const Expression* operand) { NoteCalls(operand); });
  }

  bool may_have_dropped_ = false;
  std::span<bool> is_called_;  // By function.
};

}  // namespace

void AddDeadBranches(Context& context) {
  if (!context.lowered.source.overrides.empty()) context.arena.New<DeadBranches>(context);
}

}  // namespace umber::transform
