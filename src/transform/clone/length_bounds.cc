// SPDX-License-Identifier: Apache-2.0

#include "src/transform/clone/length_bounds.h"

#include "absl/functional/function_ref.h"
#include "src/transform/clone/range_analysis.h"

namespace umber::transform {

using ast::Expression;
using ast::Op;

LocalScalar LocalScalar::ReadBy(const Expression* expression) {
  if (!expression->type->IsScalar()) return {};
  LocalScalar scalar;
  if (expression->op == Op::kLoad) expression = expression->As<ast::Unary>().operand;
  if (expression->op == Op::kSwizzle) {
    scalar.component = expression->As<ast::Member>().swizzle[0];
    expression = expression->As<ast::Member>().object;
  }
  if (expression->op == Op::kMember) {
    scalar.member = expression->As<ast::Member>().index;
    expression = expression->As<ast::Member>().object;
  }
  const ast::Variable* variable = VariableOf(expression);
  // A pointer never changes, but what `p.x` reads through it may.
  if (variable != nullptr && !variable->module_scope &&
      !variable->type->Is(ast::TypeKind::kPointer)) {
    scalar.variable = variable;
  }
  return scalar;
}

// Only the last member of a structure can be runtime-sized, so the root tells which array it is.
const ast::Variable* RuntimeArrayOf(const Expression* array) {
  for (;;) {
    if (array->op == Op::kAddressOf || array->op == Op::kIndirection) {
      array = array->As<ast::Unary>().operand;
    } else if (array->op == Op::kMember) {
      array = array->As<ast::Member>().object;
    } else {
      return VariableOf(array);
    }
  }
}

// Each rule shows that the value is at most an operand, whose bounds are then its own.
void RangeAnalysis::ForEachLengthBound(const Expression* value, int depth,
                                       absl::FunctionRef<void(LengthBound)> visit) const {
  if (depth == 0 || !value->type->IsScalar()) return;
  const auto of_operand = [&](const Expression* operand) {
    ForEachLengthBound(operand, depth - 1, visit);
  };
  if (const auto* call = value->If<ast::Call>()) {
    if (call->op == Op::kArrayLength) {
      if (const ast::Variable* array = RuntimeArrayOf(call->arguments[0])) visit({array, false});
    } else if (call->op == Op::kMin) {
      of_operand(call->arguments[0]);
      of_operand(call->arguments[1]);
    } else if (call->op == Op::kConvert && IsTracked(call->arguments[0]->type) &&
               Of(call->arguments[0]).low >= 0) {
      // From i32 the number stays, since it is not negative. From u32 it stays, or turns negative.
      of_operand(call->arguments[0]);
    }
  } else if (value->op == Op::kDivide || value->op == Op::kShiftRight) {
    const auto& binary = value->As<ast::Binary>();
    const bool is_defined = IsSafe(value->op, value->type, {}, Of(binary.right));
    if (is_defined && Of(binary.left).low >= 0) of_operand(binary.left);
  } else if (!lengths_.empty()) {
    lengths_.ForEach(LocalScalar::ReadBy(value), visit);
  }
}

void RangeAnalysis::BoundByLengths(LocalScalar subject, const Expression* limit, bool strict) {
  ForEachLengthBound(limit, kLengthDepth, [&](LengthBound bound) {
    lengths_.Add(subject, {bound.array, strict || bound.strict}, Mark());
    // No local changes, but a later mark must differ from this fact's.
    undo_.Push({subject.variable->id, locals_[subject.variable->id]});
  });
}

bool RangeAnalysis::IsBelowLength(const ast::Index& access) const {
  if (lengths_.empty()) return false;
  const ast::Variable* array = RuntimeArrayOf(access.object);
  bool is_below = false;
  ForEachLengthBound(access.index, kLengthDepth,
                     [&](LengthBound bound) { is_below |= bound.strict && bound.array == array; });
  return is_below && Of(access.index).low >= 0;
}

}  // namespace umber::transform
