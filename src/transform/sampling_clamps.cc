// SPDX-License-Identifier: Apache-2.0
//
// The two clamps that WGSL's sampling functions promise, and no target's do.
//
//   textureSampleBias(t, s, uv, bias)        textureSampleBias(t, s, uv, clamp(bias, -16, 15.99))
//
//   textureSampleBaseClampToEdge(t, s, uv)   let margin = 0.5 / vec2f(textureDimensions(t));
//                                            let inside = clamp(uv, margin, 1 - margin);
//                                            textureSampleLevel(t, s, inside, 0)

#include <algorithm>

#include "src/transform/order.h"

namespace umber::transform {
namespace {

constexpr double kLeastBias = -16;
constexpr double kGreatestBias = 15.99;

class SamplingClamps final : public Transform {
 public:
  explicit SamplingClamps(Context& shared) : Transform(shared) {
    Want({Op::kTextureSampleBias, Op::kTextureSampleBaseClampToEdge});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (expression.op == Op::kTextureSampleBias) {
      operands.bias = ClampBias(operands.bias);
      return b.Texture(expression.op, expression.type, operands);
    }
    const Expression* size = b.Texture(Op::kTextureDimensions, ast::Shaped(TypeKind::kU32, 2),
                                       {.texture = operands.texture});
    const Expression* margin =
        b.Let("margin", b.Binary(Op::kDivide, {F32(0.5), b.Convert(TypeKind::kF32, size)}));
    operands.coordinates = b.Builtin(
        Op::kClamp, {operands.coordinates, margin, b.Binary(Op::kSubtract, {F32(1), margin})});
    operands.level = F32(0);
    return b.Texture(Op::kTextureSampleLevel, expression.type, operands);
  }

 private:
  const Expression* F32(double value) { return b.Number(ast::kF32Type, value); }

  const Expression* ClampBias(const Expression* bias) {
    if (const ast::Value* known = ValueOf(bias)) {
      return F32(std::clamp(known->lanes[0].AsFloat(), kLeastBias, kGreatestBias));
    }
    return b.Builtin(Op::kClamp, {bias, F32(kLeastBias), F32(kGreatestBias)});
  }
};

}  // namespace

void AddSamplingClamps(Context& context) { context.arena.New<SamplingClamps>(context); }

}  // namespace umber::transform
