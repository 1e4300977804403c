// SPDX-License-Identifier: Apache-2.0
//
// Vulkan reads the framebuffer through input attachments, which the host binds.
//
//   input<vec3h>(@color(1))   =>   var color: input_attachment<f32>;
//                                  ... vec3h(textureLoad(color, vec2i()).xyz)

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

class ColorInputs final : public transform::Transform {
 public:
  explicit ColorInputs(transform::Context& shared) : Transform(shared) { Want({ast::Op::kInput}); }

  const ast::Expression* RewriteExpression(const ast::Expression& input) override {
    using ast::TypeKind;
    const ast::Io* io = input.As<ast::Input>().io;
    if (!io->color) return nullptr;
    const TypeKind channel = input.type->IsFloat() ? TypeKind::kF32 : input.type->scalar;
    const ast::Type* type = context.lowered.types.Texture(
        ast::TextureKind::kSampled, ast::TextureDimension::kSubpass, ast::Shaped(channel));
    ast::ModuleVariable* attachment = b.NewModuleVariable(
        ast::AddressSpace::kHandle, ast::Access::kRead, type, nullptr, io->name);
    attachment->io = io;
    context.lowered.resources.Push({attachment, SlotKind::kColorInput, {0, *io->color}});
    const ast::Expression* texel = b.Texture(
        ast::Op::kTextureLoad, ast::Shaped(channel, 4),
        {.texture = b.Add(attachment), .coordinates = b.Zero(ast::Shaped(TypeKind::kI32, 2))});
    return b.Convert(input.type->scalar,
                     b.Swizzle(texel, std::string_view("xyzw").substr(0, input.type->rows)));
  }
};

}  // namespace

void AddColorInputs(transform::Context& context) {
  if (context.Uses(Extension::kFramebufferFetch)) context.arena.New<ColorInputs>(context);
}

}  // namespace umber::writer::spirv
