// SPDX-License-Identifier: Apache-2.0
//
// Emits the test of a loop. What is known of a value's range leaves out the parts that cannot fail.

#include "src/transform/clone/versions/loop_test.h"

#include <algorithm>

namespace umber::transform {

const Expression* LoopTest::Emit(Cloning clone) {
  is_copying_ = false;
  test_ = nullptr;
  EmitLast(clone);
  for (const Access& access : accesses_) {
    const Term& index = Emit(*TermOf(access.ceiling), clone);
    const uint32_t count = access.array->type->count;
    if (index.most < count) continue;
    Require(Op::kLess,
            {index.value, count != 0 ? b_.U32(count) : context_.lengths.Of(access.array)});
  }
  return test_ != nullptr ? test_ : b_.Bool(true);
}

// Finds the counter's last value, and requires that the next one does not wrap.
void LoopTest::EmitLast(Cloning clone) {
  const bool is_signed = update_.counter->type->IsSigned();
  const uint64_t highest = is_signed ? INT32_MAX : UINT32_MAX;
  const Interval first = FirstOfCounter();
  if (first.low < 0) Require(Op::kGreaterEqual, {clone(condition_->left), b_.Zero(ast::kI32Type)});

  // The counter is at least 0 and passes the test, or else there is no iteration.
  Term last = Fixed(condition_->right, clone);
  last.most = std::min(last.most, highest);
  if (condition_->op == Op::kLess && last.most > 0) last = Less(last, Number(1), last.most - 1);

  const Term step = update_.amount != nullptr ? Fixed(update_.amount, clone) : Number(1);
  const bool is_known = ValueOf(step.value) != nullptr && step.most > 0;
  if (is_known && step.most > 1) {
    // The counter stops short of its limit, which `a[i + 1]` may count on.
    const Term start = first.low == first.high && first.low >= 0
                           ? Number(static_cast<uint64_t>(first.low))
                           : Term{.value = b_.Convert(TypeKind::kU32, clone(condition_->left))};
    const Term distance = Less(last, start, UINT32_MAX);
    const Term rest =
        ValueOf(distance.value) != nullptr
            ? Number(distance.most % step.most)
            : Term{.value = b_.Binary(Op::kRemainder, {distance.value, step.value}, kProvenSafe)};
    last = Less(last, rest, last.most);
  }
  if (!is_known || last.most + step.most > highest) {
    // A step of 0 wraps to the greatest number here, and fails.
    const Term steps = Less(step, Number(1), UINT32_MAX);
    Require(Op::kLess, {steps.value, Less(Number(highest), last, UINT32_MAX).value});
  }
  last_.most = last.most;
  last_.value = last.value;
}

// The values that the counter may have as the loop starts.
Interval LoopTest::FirstOfCounter() const {
  const ast::Variable& counter = *update_.counter;
  if (!declares_counter_) return Interval::Of(counter.type);
  return counter.initializer != nullptr ? ranges_.Of(counter.initializer) : Interval{};
}

const LoopTest::Term& LoopTest::Emit(Term& term, Cloning clone) {
  if (term.value != nullptr) return term;
  Term result;
  if (term.op == Op::kNone) {
    result = Number(term.most);
  } else if (term.op == Op::kConvert) {
    result = Fixed(term.source, clone);
  } else if (term.op == Op::kRemainder) {
    // If the divisor is 0, this wraps to the greatest number, which is still a ceiling.
    result = Less(Emit(*term.right, clone), Number(1), UINT32_MAX);
  } else {
    const Term& left = Emit(*term.left, clone);
    result = Apply(term.op, left, Emit(*term.right, clone));
  }
  term.most = result.most;
  term.value = result.value;
  return term;
}

LoopTest::Term LoopTest::Fixed(const Expression* source, Cloning clone) {
  const Expression* value = clone(source);
  if (const ast::Value* known = ValueOf(value))
    return Number(static_cast<uint32_t>(known->lanes[0].bits));
  const Interval range = ranges_.Of(source);
  return {.most = range.low < 0 ? UINT32_MAX : static_cast<uint64_t>(range.high),
          .value = b_.Once(b_.Convert(TypeKind::kU32, value))};
}

// A difference, which may wrap, and is at most `most`.
LoopTest::Term LoopTest::Less(const Term& left, const Term& right, uint64_t most) {
  if (ValueOf(right.value) != nullptr) {
    if (right.most == 0) return left;
    if (ValueOf(left.value) != nullptr)
      return Number(static_cast<uint32_t>(left.most - right.most));
  }
  return {.most = most, .value = b_.Once(b_.Binary(Op::kSubtract, {left.value, right.value}))};
}

// A sum, a product or a quotient, which is required not to wrap.
LoopTest::Term LoopTest::Apply(Op op, const Term& left, const Term& right) {
  const bool knows_left = ValueOf(left.value) != nullptr;
  const bool knows_right = ValueOf(right.value) != nullptr;
  uint64_t most = op == Op::kAdd ? left.most + right.most : left.most * right.most;
  // The guard of a division makes 1 of a divisor of 0, here as in the loop.
  if (op == Op::kDivide) most = left.most / (knows_right ? std::max<uint64_t>(right.most, 1) : 1);
  if (knows_left && knows_right) {
    if (most > UINT32_MAX) Require(Op::kLess, {b_.U32(0), b_.U32(0)});
    return Number(static_cast<uint32_t>(most));
  }
  if (knows_left && op != Op::kDivide) return Apply(op, right, left);

  const Expression* value = b_.Once(b_.Binary(op, {left.value, right.value}));
  if (most <= UINT32_MAX) return {.most = most, .value = value};
  if (op == Op::kAdd) {
    Require(Op::kGreaterEqual, {value, right.value});
  } else if (knows_right) {
    Require(Op::kLessEqual, {left.value, b_.U32(UINT32_MAX / right.most)});
  } else {
    // The bound is half of what would wrap, which is room for any rounding.
    const Expression* factor = b_.Convert(TypeKind::kF32, left.value);
    const Expression* product =
        b_.Binary(Op::kMultiply, {factor, b_.Convert(TypeKind::kF32, right.value)});
    Require(Op::kLess, {product, b_.Number(ast::kF32Type, 0x1p31)});
  }
  return {.most = UINT32_MAX, .value = value};
}

void LoopTest::Require(Op comparison, Pair operands) {
  const Expression* holds = b_.Binary(comparison, operands);
  test_ = test_ != nullptr ? b_.Binary(Op::kAnd, {test_, holds}) : holds;
}

}  // namespace umber::transform
