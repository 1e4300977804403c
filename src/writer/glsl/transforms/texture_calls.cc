// SPDX-License-Identifier: Apache-2.0
//
// Turns texture builtins into GLSL's, which pack the layer and the depth reference in with the
// coordinates, and count in signed integers. A 1D texture is a 2D one that is one texel high.
//
//   textureSampleCompare(t, uv, layer, z)    texture(t, vec4(uv, float(layer), z))
//   textureLoad(t_1d, x, level)              texelFetch(t_1d, ivec2(int(x), 0), int(level))
//   textureNumLayers(t)                      uint(textureSize(t, 0).z)

#include "src/writer/glsl/language.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

using ast::TextureDimension;
using ast::TextureKind;
using ast::TextureOperands;

class TextureCalls final : public Transform {
 public:
  explicit TextureCalls(Context& shared) : Transform(shared) { WantAll(transform::kTextureOps); }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::TextureCall>();
    const TextureOperands& o = call.operands;
    switch (call.op) {
      case Op::kTextureDimensions:
        return Unsigned(b.Swizzle(Size(o), std::string_view("xyz").substr(0, call.type->rows)));
      case Op::kTextureNumLayers: return Unsigned(b.Part(Size(o), 2));
      case Op::kTextureNumLevels: return Count("textureQueryLevels", o);
      case Op::kTextureNumSamples: return Count("textureSamples", o);
      case Op::kTextureLoad:
        return Emit(call, IsImage(o) ? "imageLoad" : "texelFetch",
                    {Position(o, TypeKind::kI32), Signed(o.level), Signed(o.sample_index)});
      case Op::kTextureStore:
        return Emit(call, "imageStore", {Position(o, TypeKind::kI32), o.value});
      case Op::kTextureGather:
      case Op::kTextureGatherCompare: return Gather(call);
      case Op::kTextureSampleCompare:
      case Op::kTextureSampleCompareLevel: return Compare(call);
      default: return Sample(call, o);
    }
  }

 private:
  static bool IsImage(const TextureOperands& o) {
    return o.texture->type->texture == TextureKind::kStorage;
  }

  const Expression* Unsigned(const Expression* value) { return b.Convert(TypeKind::kU32, value); }
  const Expression* Signed(const Expression* value) {
    return value != nullptr ? b.Convert(TypeKind::kI32, value) : nullptr;
  }
  // As the builder's, but a constant layer or level becomes a float literal.
  const Expression* Convert(TypeKind scalar, const Expression* value) {
    const ast::Value* known = ValueOf(value);
    if (known == nullptr || scalar != TypeKind::kF32 || !value->type->IsInteger()) {
      return b.Convert(scalar, value);
    }
    return b.Number(ast::kF32Type, static_cast<double>(known->lanes[0].AsInt()));
  }

  const Expression* Count(std::string_view function, const TextureOperands& o) {
    return Unsigned(b.Intrinsic(function, ast::kI32Type, {o.texture}));
  }

  const Expression* Size(const TextureOperands& o) {
    const Type& texture = *o.texture->type;
    const bool deep = texture.dimension == TextureDimension::k3d || IsArrayed(texture.dimension);
    const Type* type = ast::Shaped(TypeKind::kI32, deep ? 3 : 2);
    if (texture.texture != TextureKind::kSampled && texture.texture != TextureKind::kDepth) {
      return b.Intrinsic(IsImage(o) ? "imageSize" : "textureSize", type, {o.texture});
    }
    return b.Intrinsic("textureSize", type,
                       {o.texture, Signed(o.level != nullptr ? o.level : b.U32(0))});
  }

  // The coordinates, then the layer, then `last`.
  const Expression* Position(const TextureOperands& o, TypeKind scalar,
                             const Expression* last = nullptr) {
    const Expression* parts[3] = {b.Convert(scalar, o.coordinates)};
    size_t count = 1;
    if (o.texture->type->dimension == TextureDimension::k1d) {
      parts[count++] = b.Number(ast::Shaped(scalar), scalar == TypeKind::kF32 ? 0.5 : 0);
    } else if (o.array_index != nullptr) {
      parts[count++] = Convert(scalar, o.array_index);
    }
    if (last != nullptr) parts[count++] = last;
    const auto width = static_cast<uint32_t>(o.coordinates->type->rows + count - 1);
    return b.Construct(ast::Shaped(scalar, width), ast::Expressions(parts, count));
  }

  // Calls `function` with the texture and those of `operands` that are not null.
  const Expression* Emit(const ast::TextureCall& call, std::string_view function,
                         std::initializer_list<const Expression*> operands) {
    const TextureOperands& o = call.operands;
    const Expression* arguments[6] = {o.texture};
    size_t count = 1;
    for (const Expression* operand : operands) {
      if (operand != nullptr) arguments[count++] = operand;
    }
    if (o.offset != nullptr) function = context.arena.Concatenate({function, "Offset"});
    // A depth texture that is not compared is read as a color.
    const bool is_depth = call.type->IsScalar() && o.depth_reference == nullptr;
    const Expression* result =
        b.Intrinsic(function, is_depth ? ast::Shaped(TypeKind::kF32, 4) : call.type,
                    ast::Expressions(arguments, count), call.effects);
    return is_depth ? b.Part(result, 0) : result;
  }

  const Expression* Sample(const ast::TextureCall& call, const TextureOperands& o) {
    const Expression* position = Position(o, TypeKind::kF32, o.depth_reference);
    if (o.ddx != nullptr) return Emit(call, "textureGrad", {position, o.ddx, o.ddy, o.offset});
    if (o.level == nullptr) return Emit(call, "texture", {position, o.offset, o.bias});
    return Emit(call, "textureLod", {position, Convert(TypeKind::kF32, o.level), o.offset});
  }

  const Expression* Gather(const ast::TextureCall& call) {
    const TextureOperands& o = call.operands;
    if (const Language language(context.options); language.IsWebGl()) {
      if (o.coordinates->type->rows == 2) return GatherBySampling(call);
      language.ReportLack(context.diagnostics, call.span, "gathering from cube textures");
    }
    return Emit(call, "textureGather",
                {Position(o, TypeKind::kF32), o.depth_reference, o.offset, Signed(o.component)});
  }

  // Samples the centres of the four texels, so the sampler's address modes still apply.
  const Expression* GatherBySampling(const ast::TextureCall& gather) {
    ast::TextureCall call = gather;
    TextureOperands& o = call.operands;
    const Type* uv = o.coordinates->type;
    const Expression* size = b.Let("size", b.Convert(TypeKind::kF32, b.Swizzle(Size(o), "xy")));
    const Expression* scaled = b.Binary(Op::kMultiply, {o.coordinates, size});
    const Expression* corner =
        b.Let("corner", b.Builtin(Op::kFloor, {b.Binary(Op::kAdd, {scaled, b.Number(uv, 0.5)})}));
    if (o.array_index != nullptr) o.array_index = b.Once(o.array_index);
    if (o.depth_reference != nullptr) {
      o.depth_reference = b.Once(o.depth_reference);
      call.op = Op::kTextureSampleCompareLevel;
      call.type = ast::kF32Type;
    } else {
      o.level = b.Zero(ast::kF32Type);
    }

    const auto component =
        static_cast<uint32_t>(o.component != nullptr ? ValueOf(o.component)->lanes[0].bits : 0);
    const auto texel = [&](double x, double y) {
      const Expression* step =
          b.Construct(uv, {b.Number(ast::kF32Type, x), b.Number(ast::kF32Type, y)});
      o.coordinates = b.Binary(Op::kDivide, {b.Binary(Op::kAdd, {corner, step}), size});
      return b.Part(o.depth_reference != nullptr ? Compare(call) : Sample(call, o), component);
    };
    return b.Construct(gather.type,
                       {texel(-0.5, 0.5), texel(0.5, 0.5), texel(0.5, -0.5), texel(-0.5, -0.5)});
  }

  // Only a 2D shadow sampler has all the functions. For most others, explicit gradients stand in:
  // zero ones pick the base level.
  const Expression* Compare(const ast::TextureCall& call) {
    TextureOperands o = call.operands;
    const TextureDimension dimension = o.texture->type->dimension;
    const bool at_base = call.op == Op::kTextureSampleCompareLevel;
    if (dimension == TextureDimension::kCubeArray) {
      const Expression* position = Position(o, TypeKind::kF32);
      // Other stages have no derivatives, and sample the base level anyway.
      if (!at_base || context.lowered.stage != Stage::kFragment) {
        return Emit(call, "texture", {position, o.depth_reference});
      }
      // This one needs an extension, so it is left for the printer to spell.
      return b.Texture(
          call.op, call.type,
          {.texture = o.texture, .coordinates = position, .depth_reference = o.depth_reference});
    }
    if (at_base && dimension == TextureDimension::k2d) {
      o.level = b.Zero(ast::kF32Type);
    } else if (at_base) {
      o.ddx = o.ddy = b.Zero(o.coordinates->type);
    } else if (dimension == TextureDimension::k2dArray && o.offset != nullptr) {
      o.coordinates = b.Once(o.coordinates);
      o.ddx = b.Builtin(Op::kDpdx, {o.coordinates});
      o.ddy = b.Builtin(Op::kDpdy, {o.coordinates});
    }
    return Sample(call, o);
  }
};

}  // namespace

void AddTextureCalls(Context& context) { context.arena.New<TextureCalls>(context); }

}  // namespace umber::writer::glsl
