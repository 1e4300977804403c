// SPDX-License-Identifier: Apache-2.0
//
// Gives integer operations their WGSL results where targets leave them undefined.
//
//   a / b    =>   a / max(b, 1u)     or, if signed,   divide(a, b)
//   a << n   =>   a << (n & 31u)
//   i32(x)   =>   i32(clamp(x, -2147483648.0, 2147483520.0))

#include <algorithm>

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class IntegerGuards final : public Transform {
 public:
  explicit IntegerGuards(Context& shared) : Transform(shared) {
    Want({Op::kDivide, Op::kRemainder, Op::kShiftLeft, Op::kShiftRight, Op::kConvert});
    Skip({Common::kFloatOperator});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.type->IsInteger() || expression.proven_safe) return nullptr;
    if (expression.op == Op::kConvert) return Saturate(expression.As<ast::Call>());
    const auto& binary = expression.As<ast::Binary>();
    if (binary.op == Op::kDivide || binary.op == Op::kRemainder) return Divide(binary);
    const int most = binary.type->Has(ast::kHas64Bits) ? 63 : 31;
    if (AllLanes(binary.right, [&](int64_t count) { return count <= most; })) return nullptr;
    return b.Binary(
        binary.op,
        {binary.left, b.Binary(Op::kAnd, {binary.right, b.Number(binary.right->type, most)})},
        kProvenSafe);
  }

 private:
  template <typename Test>
  static bool AllLanes(const Expression* expression, Test test) {
    const ast::Value* known = ValueOf(expression);
    return known != nullptr && std::all_of(known->lanes, known->lanes + known->type->rows,
                                           [&](ast::Lane lane) { return test(lane.AsInt()); });
  }

  // The bounds are the nearest values that both types hold exactly.
  const Expression* Saturate(const ast::Call& conversion) {
    const Expression* value = conversion.arguments[0];
    if (!value->type->IsFloat()) return nullptr;
    const auto [low, high] = ConvertibleRange(value->type->scalar, conversion.type->scalar);
    return b.Rebuild(
        conversion,
        {b.Builtin(Op::kClamp, {value, b.Number(value->type, low), b.Number(value->type, high)})});
  }

  const Expression* Divide(const ast::Binary& division) {
    const Type* type = division.type;
    const Op op = division.op;
    const bool guarded = !context.options.disable_integer_guards &&
                         !AllLanes(division.right, [](int64_t divisor) { return divisor > 0; });
    if (!type->IsSigned()) {
      if (!guarded) return nullptr;
      return b.Binary(
          op,
          {division.left, b.Builtin(Op::kMax, {division.right, b.Number(division.right->type, 1)})},
          kProvenSafe);
    }
    const bool native = op == Op::kDivide;  // Targets leave `%` of a negative undefined.
    if (!guarded && native) return nullptr;

    const std::string_view name = op == Op::kDivide ? "divide"
                                  : guarded         ? "remainder"
                                                    : "signed_remainder";
    return b.Call({name, type}, {b.Widen(division.left, type), b.Widen(division.right, type)},
                  [&](ast::Expressions parameters) {
                    const Expression* dividend = parameters[0];
                    const Expression* divisor =
                        guarded ? SafeDivisor(dividend, parameters[1]) : parameters[1];
                    if (native) return b.Return(b.Binary(op, {dividend, divisor}, kProvenSafe));
                    const Expression* whole =
                        b.Binary(Op::kMultiply,
                                 {b.Binary(Op::kDivide, {dividend, divisor}, kProvenSafe), divisor},
                                 kProvenSafe);
                    b.Return(b.Binary(Op::kSubtract, {dividend, whole}, kProvenSafe));
                  });
  }

  // 1 in place of 0, and in place of -1 under the least integer.
  const Expression* SafeDivisor(const Expression* dividend, const Expression* divisor) {
    const Type* type = divisor->type;
    const auto equals = [&](const Expression* value, double number) {
      return b.Binary(Op::kEqual, {value, b.Number(type, number)});
    };
    const Expression* overflows = b.Binary(
        Op::kAnd,
        {equals(dividend, type->Has(ast::kHas64Bits) ? -0x1p63 : -0x1p31), equals(divisor, -1)});
    return b.Let("divisor",
                 b.Builtin(Op::kSelect, {divisor, b.Number(type, 1),
                                         b.Binary(Op::kOr, {equals(divisor, 0), overflows})}));
  }
};

}  // namespace

void AddIntegerGuards(Context& context) { context.arena.New<IntegerGuards>(context); }

}  // namespace umber::transform
