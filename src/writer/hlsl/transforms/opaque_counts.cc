// SPDX-License-Identifier: Apache-2.0
//
// Keeps DXC from knowing how often a loop runs, where it would reckon with integers of an odd width
// and then refuse them. It sums a series in 33 bits, if that is all the loop does; and it takes the
// limit `j & 3` for a counter of 2 bits.
//
//   for (var i = 0u; i < n; i++) {        for (var i = 0u; i < n; i++) {
//                                    =>     if never { break; }
//     sum += i;                             sum += i;
//   }                                     }
//
// DXC does not fold `f32tof16`, so it cannot tell that the exit is never taken. A driver can.

#include "src/ast/parts.h"
#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

// Whether it may be a counter, or a sum so far.
bool MayBeTerm(const Expression* value) {
  while (value->op == Op::kBitcast || value->op == Op::kConvert) {
    value = value->As<ast::Call>().arguments[0];
  }
  if (!value->type->IsInteger() || ast::ValueOf(value) != nullptr) return false;
  return value->op != Op::kLoad ||
         transform::IsInvocationSpace(value->As<ast::Unary>().operand->space);
}

// What the statements of a loop do.
class Survey {
 public:
  bool may_be_series() const { return !has_effect_ && adds_terms_ && keeps_integer_; }

  void Add(const ast::Statement& statement) {
    if (const auto* store = statement.If<ast::Assign>()) {
      has_effect_ |= !transform::IsInvocationSpace(store->target->space);
      keeps_integer_ |= store->value->type->IsInteger() && !IsStep(*store->value);
    }
    ForEachPart(statement, [&](const auto* part) {
      if (!has_effect_) Add(*part);
    });
  }

 private:
  static bool IsSum(const Expression& value) {
    return value.op == Op::kAdd || value.op == Op::kSubtract;
  }

  // As in `i++`.
  static bool IsStep(const Expression& value) {
    return IsSum(value) && value.As<ast::Binary>().left->op == Op::kLoad &&
           ast::ValueOf(value.As<ast::Binary>().right) != nullptr;
  }

  void Add(const Expression& expression) {
    if (expression.op == Op::kLoad) return;
    if (IsSum(expression)) {
      const auto& sum = expression.As<ast::Binary>();
      adds_terms_ |= MayBeTerm(sum.left) && MayBeTerm(sum.right);
    } else if (expression.op == Op::kCall) {
      // The callee may do the adding, and keep the sum in a private variable or through a pointer.
      const bool writes = expression.Has(ast::kWrites);
      for (const Expression* argument : expression.As<ast::Call>().arguments) {
        if (!MayBeTerm(argument)) continue;
        adds_terms_ |= writes || expression.type->IsInteger();
        keeps_integer_ |= writes;
      }
    } else {
      has_effect_ |= expression.Has(ast::kWrites);
    }
    ForEachChild(expression, [&](const Expression* operand) { Add(*operand); });
  }

  bool has_effect_ = false;  // Then the loop must stay.
  bool adds_terms_ = false;
  bool keeps_integer_ = false;
};

// The formula then folds to a number.
bool HasConstantCount(const ast::Loop& loop) {
  if (loop.initializer == nullptr || loop.condition == nullptr) return false;
  const Expression* first = loop.initializer->As<ast::Declare>().variable->initializer;
  const auto* test = loop.condition->If<ast::Binary>();
  return first != nullptr && ast::ValueOf(first) != nullptr && test != nullptr &&
         (ast::ValueOf(test->left) != nullptr || ast::ValueOf(test->right) != nullptr);
}

bool MasksBits(const Expression* value) {
  if (value == nullptr || value->op == Op::kLoad) return false;
  bool masks = (value->op == Op::kAnd || value->op == Op::kRemainder) && value->type->IsInteger();
  ForEachChild(*value, [&](const Expression* operand) { masks = masks || MasksBits(operand); });
  return masks;
}

class OpaqueCounts final : public transform::Transform {
 public:
  explicit OpaqueCounts(transform::Context& shared) : Transform(shared) { Want({Op::kLoop}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& original = statement.As<ast::Loop>();
    // The exit that bounds a loop does as well.
    const bool is_bounded =
        original.termination == ast::Termination::kUnknown && !context.options.disable_loop_bounds;
    if (is_bounded || HasConstantCount(original)) return false;
    Survey survey;
    survey.Add(original);
    if (!survey.may_be_series() && !MasksBits(original.condition)) return false;

    ast::Loop loop = original;
    loop.body = b.Block([&] {
      b.If(b.Intrinsic("bool(f32tof16($0))", ast::kBoolType, {b.Zero(ast::kF32Type)}),
           [&] { b.Break(); });
      b.Splice(original.body->statements);
    });
    b.Loop(loop);
    return true;
  }
};

}  // namespace

void AddOpaqueCounts(transform::Context& context) { context.arena.New<OpaqueCounts>(context); }

}  // namespace umber::writer::hlsl
