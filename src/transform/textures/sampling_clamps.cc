// SPDX-License-Identifier: Apache-2.0
//
// The clamps that WGSL's sampling functions promise, and the targets' do not.
//
//   textureSampleBias(t, s, uv, bias)        textureSampleBias(t, s, uv, clamp(bias, -16, 15.99))
//
//   textureSampleBaseClampToEdge(t, s, uv)   let margin = 0.5 / vec2f(textureDimensions(t));
//                                            let inside = clamp(uv, margin, 1 - margin);
//                                            textureSampleLevel(t, s, inside, 0)
//
//   textureSample(t, s, uv, layer)           textureSample(t, s, uv, clamp(layer, 0, 65535))
//
// The device clamps a layer further, but only a modest one: Metal takes a negative layer for a
// large one, and Mesa overflows on a huge one.

#include <algorithm>

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

constexpr double kLeastBias = -16;
constexpr double kGreatestBias = 15.99;
constexpr int64_t kGreatestLayer = 65535;

class SamplingClamps final : public Transform {
 public:
  explicit SamplingClamps(Context& shared) : Transform(shared) {
    Want({Op::kTextureGather, Op::kTextureGatherCompare});
    WantAll(kSamplingOps);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (expression.op == Op::kTextureSampleBaseClampToEdge) return ClampToEdge(expression);
    if (operands.bias == nullptr && operands.array_index == nullptr) return nullptr;
    if (operands.bias != nullptr) operands.bias = ClampBias(operands.bias);
    if (operands.array_index != nullptr) operands.array_index = ClampLayer(operands.array_index);
    return b.Texture(expression.op, expression.type, operands);
  }

 private:
  const Expression* F32(double value) { return b.Number(ast::kF32Type, value); }

  const Expression* ClampToEdge(const Expression& expression) {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    const Expression* size = b.Texture(Op::kTextureDimensions, ast::Shaped(TypeKind::kU32, 2),
                                       {.texture = operands.texture});
    const Expression* margin =
        b.Let("margin", b.Binary(Op::kDivide, {F32(0.5), b.Convert(TypeKind::kF32, size)}));
    operands.coordinates = b.Builtin(
        Op::kClamp, {operands.coordinates, margin, b.Binary(Op::kSubtract, {F32(1), margin})});
    operands.level = F32(0);
    return b.Texture(Op::kTextureSampleLevel, expression.type, operands);
  }

  const Expression* ClampLayer(const Expression* layer) {
    const Type* type = layer->type;
    if (const ast::Value* known = ValueOf(layer)) {
      const int64_t clamped = std::clamp<int64_t>(known->lanes[0].AsInt(), 0, kGreatestLayer);
      return b.Number(type, static_cast<double>(clamped));
    }
    if (type->IsSigned()) layer = b.Builtin(Op::kMax, {layer, b.Zero(type)});
    return b.Builtin(Op::kMin, {layer, b.Number(type, kGreatestLayer)});
  }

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
