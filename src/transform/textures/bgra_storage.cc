// SPDX-License-Identifier: Apache-2.0
//
// Where there is no BGRA storage format, the host binds the texture's bytes as rgba8unorm.
//
//   var t: texture_storage_2d<bgra8unorm, ...>    var t: texture_storage_2d<rgba8unorm, ...>
//   textureStore(t, xy, color);                   textureStore(t, xy, color.bgra);
//   textureLoad(t, xy)                            textureLoad(t, xy).bgra

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class BgraStorage final : public Transform {
 public:
  explicit BgraStorage(Context& shared) : Transform(shared) {
    Want({Op::kModuleVariable, Op::kTextureDimensions, Op::kTextureNumLayers, Op::kTextureLoad,
          Op::kTextureStore});
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    const Type* type = ResourceOf(variable.type);
    if (type->format != ast::TexelFormat::kBgra8Unorm) return;
    ast::TypeTable& types = context.lowered.types;
    const Type* rgba =
        types.StorageTexture(type->dimension, ast::TexelFormat::kRgba8Unorm, type->access);
    variable.type = type == variable.type ? rgba : types.BindingArray(rgba, variable.type->count);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (operands.texture->type->format != ast::TexelFormat::kBgra8Unorm) return nullptr;
    operands.texture = b.Retyped(operands.texture);
    if (operands.value != nullptr) operands.value = b.Swizzle(operands.value, "zyxw");
    const Expression* call = b.Texture(expression.op, expression.type, operands);
    return expression.op == Op::kTextureLoad ? b.Swizzle(call, "zyxw") : call;
  }
};

}  // namespace

void AddBgraStorage(Context& context) {
  if (!context.capabilities.has_bgra_storage) context.arena.New<BgraStorage>(context);
}

}  // namespace umber::transform
