// SPDX-License-Identifier: Apache-2.0
//
// Desktop GLSL gained its functions for half floats in 4.20. Before that, they are bit arithmetic.
//
//   pack2x16float(v)     to_half(v.x) | to_half(v.y) << 16u
//   unpack2x16float(u)   vec2(from_half(u & 0xFFFFu), from_half(u >> 16u))

#include "src/writer/glsl/language.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

constexpr uint32_t kHalfSign = 0x8000;
constexpr uint32_t kHalfExponentField = 0x7C00;
constexpr uint32_t kLeastNormalHalf = 0x400;
constexpr uint32_t kDroppedBits = 13;               // Of an f32's fraction.
constexpr uint32_t kBiasChange = (127 - 15) << 23;  // In the bits of an f32.
constexpr double kLeastHalf = 0x1p-24;

class HalfPacking final : public Transform {
 public:
  explicit HalfPacking(Context& shared) : Transform(shared) {
    Want({Op::kPack2x16float, Op::kUnpack2x16float});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Expression* value = b.Once(expression.As<ast::Call>().arguments[0]);
    if (expression.op == Op::kPack2x16float) {
      return b.Binary(Op::kOr, {ToHalf(b.Part(value, 0)),
                                b.With(ToHalf(b.Part(value, 1)), Op::kShiftLeft, 16)});
    }
    return b.Construct(expression.type, {FromHalf(b.With(value, Op::kAnd, 0xFFFF)),
                                         FromHalf(b.With(value, Op::kShiftRight, 16))});
  }

 private:
  // Rounds to the nearest, and ties to even. What is too large becomes infinity.
  const Expression* ToHalf(const Expression* value) {
    return b.Call({"to_half", ast::kU32Type}, {value}, [&](ast::Expressions in) {
      const Expression* sign =
          b.Let("sign", b.With(b.With(b.Bitcast(ast::kU32Type, in[0]), Op::kShiftRight, 16),
                               Op::kAnd, kHalfSign));
      const Expression* size = b.Let(
          "size",
          b.Builtin(Op::kMin, {b.Builtin(Op::kAbs, {in[0]}), b.Number(ast::kF32Type, 0x1p16)}));
      b.If(b.With(size, Op::kLess, kLeastNormalHalf * kLeastHalf), [&] {
        const Expression* steps =
            b.Builtin(Op::kRound, {b.With(size, Op::kMultiply, 1 / kLeastHalf)});
        b.Return(b.Binary(Op::kOr, {sign, b.Convert(TypeKind::kU32, steps)}));
      });
      const Expression* bits =
          b.Let("bits", b.With(b.Bitcast(ast::kU32Type, size), Op::kSubtract, kBiasChange));
      const Expression* is_odd = b.With(b.With(bits, Op::kShiftRight, kDroppedBits), Op::kAnd, 1);
      const Expression* rounded =
          b.Binary(Op::kAdd, {b.With(bits, Op::kAdd, (1U << (kDroppedBits - 1)) - 1), is_odd});
      b.Return(b.Binary(Op::kOr, {sign, b.With(rounded, Op::kShiftRight, kDroppedBits)}));
    });
  }

  const Expression* FromHalf(const Expression* half) {
    return b.Call({"from_half", ast::kF32Type}, {half}, [&](ast::Expressions in) {
      const Expression* size = b.Let("size", b.With(in[0], Op::kAnd, kHalfSign - 1));
      const Expression* subnormal = b.Bitcast(
          ast::kU32Type, b.With(b.Convert(TypeKind::kF32, size), Op::kMultiply, kLeastHalf));
      // Infinity and NaN keep the greatest exponent.
      const Expression* bias =
          b.Builtin(Op::kSelect, {b.U32(kBiasChange), b.U32(uint64_t{2} * kBiasChange),
                                  b.With(size, Op::kGreaterEqual, kHalfExponentField)});
      const Expression* normal =
          b.Binary(Op::kAdd, {b.With(size, Op::kShiftLeft, kDroppedBits), bias});
      const Expression* bits = b.Let(
          "bits",
          b.Builtin(Op::kSelect, {normal, subnormal, b.With(size, Op::kLess, kLeastNormalHalf)}));
      const Expression* sign = b.With(b.With(in[0], Op::kAnd, kHalfSign), Op::kShiftLeft, 16);
      b.Return(b.Bitcast(ast::kF32Type, b.Binary(Op::kOr, {sign, bits})));
    });
  }
};

}  // namespace

void AddHalfPacking(Context& context) {
  if (!Language(context.options).Has(kPackingFunctions)) context.arena.New<HalfPacking>(context);
}

}  // namespace umber::writer::glsl
