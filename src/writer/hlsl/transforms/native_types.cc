// SPDX-License-Identifier: Apache-2.0
//
// What HLSL makes of two things from wgpu's extensions. A texture that is atomic or has 64-bit
// texels holds scalars, and Direct3D has few functions of doubles: DXC would use floats for others.
//
//   textureLoad(t, xy)       =>   vec4(textureLoad(t, xy), 0, 0, 1)
//   textureStore(t, xy, v)   =>   textureStore(t, xy, v.x)
//   sqrt(1lf + d)            =>   error: HLSL has no 'sqrt' of f64

#include "src/transform/transform.h"
#include "src/writer/hlsl/printer.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

class NativeTypes final : public transform::Transform {
 public:
  explicit NativeTypes(transform::Context& shared) : Transform(shared) {
    using enum ast::Op;
    Want({kTextureLoad, kTextureStore, kCeil, kDeterminant, kDistance, kFaceForward, kFloor, kFract,
          kInverseSqrt, kLength, kNormalize, kReflect, kRefract, kRound, kSqrt, kTrunc, kCross,
          kMix, kStep});
  }

  const ast::Expression* RewriteExpression(const ast::Expression& expression) override {
    const auto* call = expression.If<ast::TextureCall>();
    if (call == nullptr) {
      if (!expression.type->Has(ast::kHas64Bits)) return nullptr;
      context.Refuse(expression.span, [&](Formatter& out) {
        out.Format("'{}' of f64", builtin::NameOf(expression.op));
      });
    }
    ast::TextureOperands operands = call->operands;
    if (!HoldsScalars(*operands.texture->type)) return nullptr;
    if (operands.value != nullptr) {
      operands.value = b.Part(operands.value, 0);
      return b.Texture(call->op, call->type, operands);
    }
    const ast::Type* scalar = ScalarOf(call->type);
    return b.Construct(call->type, {b.Texture(call->op, scalar, operands), b.Zero(scalar),
                                    b.Zero(scalar), b.Number(scalar, 1)});
  }
};

}  // namespace

void AddNativeTypes(transform::Context& context) {
  using enum Extension;
  if (context.Uses(kTextureAtomic) || context.Uses(kShaderInt64) || context.Uses(kShaderF64)) {
    context.arena.New<NativeTypes>(context);
  }
}

}  // namespace umber::writer::hlsl
