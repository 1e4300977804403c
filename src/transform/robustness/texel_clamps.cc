// SPDX-License-Identifier: Apache-2.0
//
// Keeps texel addresses in range. A load reads some texel of the texture; a write is skipped.
//
//   textureLoad(t, xy, level)    let l = min(u32(level), textureNumLevels(t) - 1);
//                                textureLoad(t, min(vec2u(xy), textureDimensions(t, l) - 1), l)
//
//   textureStore(t, xy, v);      if all(vec2u(xy) < textureDimensions(t)) {
//                                  textureStore(t, xy, v);
//                                }
//
// Layers and sample indices are treated alike. Sampling needs no guard, since samplers have their
// address modes, and external textures are guarded where they are expanded.

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class TexelClamps final : public Transform {
 public:
  explicit TexelClamps(Context& shared) : Transform(shared) {
    Want({Op::kTextureDimensions, Op::kTextureLoad, Op::kTextureStore});
    if (context.Uses(Extension::kTextureAtomic)) WantAll(kTextureAtomics);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    ast::TextureOperands operands = expression.As<ast::TextureCall>().operands;
    if (operands.texture->type->texture == ast::TextureKind::kExternal) return nullptr;
    if (operands.value != nullptr) return GuardWrite(expression.op, operands);

    Clamp(operands.level, Op::kTextureNumLevels, {.texture = operands.texture});
    if (expression.op == Op::kTextureLoad) {
      if (operands.level != nullptr) operands.level = b.Once(operands.level);
      Clamp(operands.coordinates, Op::kTextureDimensions,
            {.texture = operands.texture, .level = operands.level});
      Clamp(operands.array_index, Op::kTextureNumLayers, {.texture = operands.texture});
      Clamp(operands.sample_index, Op::kTextureNumSamples, {.texture = operands.texture});
    }
    return b.Texture(expression.op, expression.type, operands);
  }

 private:
  // No texture is empty, so zero is always in range.
  static bool NeedsGuard(const Expression* index) {
    return index != nullptr && (ValueOf(index) == nullptr || !ast::IsZero(*ValueOf(index)));
  }

  // A negative index becomes a very large one.
  void Clamp(const Expression*& index, Op query, const ast::TextureOperands& of) {
    if (!NeedsGuard(index)) return;
    index = b.Convert(TypeKind::kU32, index);
    const Expression* count = b.Texture(query, index->type, of);
    index = b.Builtin(Op::kMin, {index, b.LastIndex(count)});
  }

  const Expression* InRange(const Expression*& index, Op query, const Expression* texture) {
    index = b.Once(index);
    const Expression* position = b.Convert(TypeKind::kU32, index);
    const Expression* less =
        b.Binary(Op::kLess, {position, b.Texture(query, position->type, {.texture = texture})});
    return less->type->IsScalar() ? less : b.Builtin(Op::kAll, ast::kBoolType, {less});
  }

  const Expression* GuardWrite(Op op, ast::TextureOperands operands) {
    const Expression* valid =
        InRange(operands.coordinates, Op::kTextureDimensions, operands.texture);
    if (NeedsGuard(operands.array_index)) {
      valid =
          b.Binary(Op::kLogicalAnd,
                   {valid, InRange(operands.array_index, Op::kTextureNumLayers, operands.texture)});
    }
    if (operands.value->Has(ast::kCollective)) operands.value = b.Once(operands.value);
    b.If(valid, [&] { b.Evaluate(b.Texture(op, ast::kVoidType, operands)); });
    return b.Nothing();
  }
};

}  // namespace

void AddTexelClamps(Context& context) {
  if (context.options.disable_robustness || context.options.disable_texture_robustness) return;
  context.arena.New<TexelClamps>(context);
}

}  // namespace umber::transform
