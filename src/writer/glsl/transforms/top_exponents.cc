// SPDX-License-Identifier: Apache-2.0
//
// NVIDIA's `ldexp` multiplies by 2^e, which for an f32 is infinite past 127, though WGSL allows
// 128. It would merge two such scalings into one, so the rest is added to the bits of the exponent.
//
//   ldexp(x, e)   =>   let scaled = ldexp(x, min(e, 127));
//                      select(scaled, raise(scaled, e - 127), e > 127 && scaled != 0)

#include <algorithm>

#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

constexpr int kTopExponent = 127;

bool MayBePastTop(const Expression* exponent) {
  const ast::Value* known = ast::ValueOf(exponent);
  return known == nullptr ||
         std::any_of(&known->lanes[0], &known->lanes[0] + known->type->rows,
                     [](ast::Lane lane) { return static_cast<int32_t>(lane.bits) > kTopExponent; });
}

class TopExponents final : public Transform {
 public:
  explicit TopExponents(Context& shared) : Transform(shared) { Want({Op::kLdexp}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    if (call.type->Has(ast::kHasF16) || !MayBePastTop(call.arguments[1])) return nullptr;
    return b.Call({"wide_ldexp", call.type}, call.arguments, [&](ast::Expressions in) {
      const Expression* top = b.Number(in[1]->type, kTopExponent);
      const Expression* scaled =
          b.Let("scaled", b.Builtin(Op::kLdexp, {in[0], b.Builtin(Op::kMin, {in[1], top})}));
      const Expression* raised = b.Let("raised", Raise(scaled, in[1]));
      const Expression* needed =
          b.Binary(Op::kAnd, {b.Binary(Op::kGreater, {in[1], top}),
                              b.Binary(Op::kNotEqual, {scaled, b.Zero(call.type)})});
      b.Return(b.Builtin(Op::kSelect, {scaled, raised, needed}));
    });
  }

 private:
  // `scaled` is normal, and `exponent` is past the top. The result stops at infinity.
  const Expression* Raise(const Expression* scaled, const Expression* exponent) {
    constexpr uint32_t kSign = 0x80000000;
    constexpr uint32_t kInfinity = 0x7F800000;
    constexpr uint32_t kExponentShift = 23;
    const Type* words = ast::WithScalar(scaled->type, TypeKind::kU32);
    const auto with = [&](const Expression* value, Op op, uint32_t number) {
      const Expression* operand = b.Number(words, number);
      return op == Op::kMin ? b.Builtin(op, {value, operand}) : b.Binary(op, {value, operand});
    };
    const Expression* bits = b.Let("bits", b.Bitcast(words, scaled));
    const Expression* rest = with(b.Convert(TypeKind::kU32, exponent), Op::kSubtract, kTopExponent);
    const Expression* step =
        with(with(rest, Op::kMin, 2 * kTopExponent), Op::kShiftLeft, kExponentShift);
    const Expression* size = b.Binary(Op::kAdd, {with(bits, Op::kAnd, ~kSign), step});
    return b.Bitcast(scaled->type, b.Binary(Op::kOr, {with(size, Op::kMin, kInfinity),
                                                      with(bits, Op::kAnd, kSign)}));
  }
};

}  // namespace

void AddTopExponents(Context& context) { context.arena.New<TopExponents>(context); }

}  // namespace umber::writer::glsl
