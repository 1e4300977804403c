// SPDX-License-Identifier: Apache-2.0
//
// Samples with a comparison by gathering four comparisons and filtering them. The result is that of
// a linear sampler on level 0, and for a cube array only their mean.
//
//   textureSampleCompare(t, s, uv, depth)   =>
//     let point = uv * size - 0.5;
//     let corner = floor(point);
//     let weight = point - corner;
//     let four = textureGatherCompare(t, s, (corner + 1) / size, depth);
//     mix(mix(four.w, four.z, weight.x), mix(four.x, four.y, weight.x), weight.y)

#include <utility>

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;
using ast::TypeKind;

class CompareByGather final : public transform::Transform {
 public:
  explicit CompareByGather(transform::Context& shared) : Transform(shared) {
    Want({Op::kTextureSampleCompare, Op::kTextureSampleCompareLevel});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const ast::TextureOperands& operands = expression.As<ast::TextureCall>().operands;
    switch (operands.texture->type->dimension) {
      case ast::TextureDimension::kCube: return nullptr;
      case ast::TextureDimension::kCubeArray:
        return context.Needs(transform::Workaround::kCompareCubeArrayByGather) ? Mean(operands)
                                                                               : nullptr;
      default:
        return context.Needs(transform::Workaround::kCompare2dByGather) ? Bilinear(operands)
                                                                        : nullptr;
    }
  }

 private:
  const Expression* F32(double value) { return b.Number(ast::kF32Type, value); }

  const Expression* Gather(const ast::TextureOperands& operands) {
    return b.Texture(Op::kTextureGatherCompare, ast::Shaped(TypeKind::kF32, 4), operands);
  }

  const Expression* Mean(const ast::TextureOperands& operands) {
    const Expression* four = Gather(operands);
    return b.Builtin(Op::kDot, ast::kF32Type, {four, b.Number(four->type, 0.25)});
  }

  const Expression* Bilinear(ast::TextureOperands operands) {
    const Expression* size = b.Let(
        "size",
        b.Convert(TypeKind::kF32, b.Texture(Op::kTextureDimensions, ast::Shaped(TypeKind::kU32, 2),
                                            {.texture = operands.texture})));
    const Expression* point =
        b.Binary(Op::kSubtract, {b.Binary(Op::kMultiply, {operands.coordinates, size}), F32(0.5)});
    if (const Expression* offset = std::exchange(operands.offset, nullptr)) {
      point = b.Binary(Op::kAdd, {point, b.Convert(TypeKind::kF32, offset)});
    }
    point = b.Let("point", point);
    const Expression* corner = b.Let("corner", b.Builtin(Op::kFloor, {point}));
    const Expression* weight = b.Let("weight", b.Binary(Op::kSubtract, {point, corner}));
    // Where the four texels meet, no rounding can make the device pick others.
    operands.coordinates = b.Binary(Op::kDivide, {b.Binary(Op::kAdd, {corner, F32(1)}), size});
    const Expression* four = b.Let("four", Gather(operands));
    const auto row = [&](uint32_t left, uint32_t right) {
      return b.Builtin(Op::kMix, {b.Part(four, left), b.Part(four, right), b.Part(weight, 0)});
    };
    return b.Builtin(Op::kMix, {row(3, 2), row(0, 1), b.Part(weight, 1)});
  }
};

}  // namespace

void AddCompareByGather(transform::Context& context) {
  if (context.Needs(transform::Workaround::kCompare2dByGather,
                    transform::Workaround::kCompareCubeArrayByGather)) {
    context.arena.New<CompareByGather>(context);
  }
}

}  // namespace umber::writer::spirv
