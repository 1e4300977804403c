// SPDX-License-Identifier: Apache-2.0
//
// One operation under evaluation, and arithmetic in its scalar type.
#ifndef UMBER_SRC_CONSTANT_EVALUATION_H_
#define UMBER_SRC_CONSTANT_EVALUATION_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "src/constant/evaluator.h"

namespace umber::constant {

using ast::Lane;
using ast::TypeKind;
using ast::Value;

// The first error is reported and sticks, and arithmetic goes on with zero. So a formula can be
// written as the spec has it, and an overflow in any step of it is an error.
struct Evaluation {
  Arena& arena;
  Diagnostics& diagnostics;
  ast::Op op;
  const ast::Type* result;
  const ast::Type* type;  // Of the first operand. Arithmetic is in its scalar.
  Values operands;
  Span span;
  bool failed = false;

  template <typename... Pieces>
  Lane Fail(const char* code, std::string_view format, Pieces... pieces) {
    if (!std::exchange(failed, true)) diagnostics.Error(span, code, format, pieces...);
    return {};
  }

  // The nearest value of a floating point type, which must be finite.
  Lane Round(double exact, TypeKind scalar);
  Lane Round(double exact) { return Round(exact, type->scalar); }
  // The low bits that an integer type has room for.
  static Lane Wrap(uint64_t bits, TypeKind scalar) {
    if (scalar == TypeKind::kI32) return Lane::Int(static_cast<int32_t>(bits));
    return {scalar == TypeKind::kU32 ? static_cast<uint32_t>(bits) : bits};
  }
  Lane Wrap(uint64_t bits) const { return Wrap(bits, type->scalar); }

  bool Less(Lane a, Lane b) const {
    if (type->IsFloat()) return a.AsFloat() < b.AsFloat();
    return type->IsUnsigned() ? a.bits < b.bits : a.AsInt() < b.AsInt();
  }

  // What a value constructor does to one scalar.
  Lane Convert(Lane lane, TypeKind from, TypeKind to);
};

// "1 + 2" or "pow(1, 2)".
void Describe(const Evaluation& e, Formatter& out);

// The operators on one lane. `CheckKnownOperands` has passed.
Lane Negate(Evaluation& e, Lane a);
Lane Add(Evaluation& e, Lane a, Lane b);
Lane Subtract(Evaluation& e, Lane a, Lane b);
Lane Multiply(Evaluation& e, Lane a, Lane b);
Lane Divide(Evaluation& e, Lane a, Lane b);
Lane Remainder(Evaluation& e, Lane a, Lane b);
Lane ShiftLeft(Evaluation& e, Lane a, Lane count);
Lane ShiftRight(Evaluation& e, Lane a, Lane count);

// The rules that hold whichever operands are known; the others are null.
void CheckKnownOperands(Evaluation& e);

// Runs the evaluator of a row of the builtin table.
const Value* EvaluateBuiltin(Evaluation& e);

}  // namespace umber::constant

#endif  // UMBER_SRC_CONSTANT_EVALUATION_H_
