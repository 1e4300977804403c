// SPDX-License-Identifier: Apache-2.0
//
// GLSL ES and older desktop GLSL cannot count the levels or samples of a texture, so the host does.
//
//   textureNumLevels(t)     immediates[1].x
//   textureNumSamples(t)    immediates[1].y

#include "src/writer/glsl/language.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

class TextureCounts final : public Transform {
 public:
  explicit TextureCounts(Context& shared) : Transform(shared) {
    Want({Op::kTextureNumLevels, Op::kTextureNumSamples});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const HiddenKind kind = expression.op == Op::kTextureNumLevels ? HiddenKind::kTextureLevels
                                                                   : HiddenKind::kTextureSamples;
    const ast::Variable* texture =
        &transform::RootOf(expression.As<ast::TextureCall>().operands.texture);
    const BindingPoint resource = texture->As<ast::ModuleVariable>().source->binding;
    const Since query = kind == HiddenKind::kTextureLevels ? kLevelQueries : kSampleQueries;
    if (Language(context.options).Has(query) && !context.immediates.IsListed(kind, resource)) {
      return nullptr;
    }
    if (texture->type->Is(TypeKind::kBindingArray)) {
      context.Refuse(expression.span,
                     "count of the levels or samples in a binding array, in this version");
    }
    return context.immediates.Read(kind, resource);
  }
};

}  // namespace

void AddTextureCounts(Context& context) { context.arena.New<TextureCounts>(context); }

}  // namespace umber::writer::glsl
