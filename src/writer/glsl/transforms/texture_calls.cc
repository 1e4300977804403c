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
    const TextureOperands& operands = call.operands;
    switch (call.op) {
      case Op::kTextureDimensions:
        return Unsigned(
            b.Swizzle(Size(operands), std::string_view("xyz").substr(0, call.type->rows)));
      case Op::kTextureNumLayers: return Unsigned(b.Part(Size(operands), 2));
      case Op::kTextureNumLevels: return Count("textureQueryLevels", operands);
      case Op::kTextureNumSamples: return Count("textureSamples", operands);
      case Op::kTextureLoad:
        return Intrinsic(call, IsImage(operands) ? "imageLoad" : "texelFetch",
                         {Position(operands, TypeKind::kI32), Signed(operands.level),
                          Signed(operands.sample_index)});
      case Op::kTextureStore:
        return Intrinsic(call, "imageStore", {Position(operands, TypeKind::kI32), operands.value});
      case Op::kTextureGather:
      case Op::kTextureGatherCompare: return Gather(call);
      case Op::kTextureSampleCompare:
      case Op::kTextureSampleCompareLevel: return Compare(call);
      default:
        if (operands.value == nullptr) return Sample(call, operands);
        return Intrinsic(call, builtin::SpellingOf(call.op, builtin::Language::kGlsl),
                         {Position(operands, TypeKind::kI32), operands.value});
    }
  }

 private:
  static bool IsImage(const TextureOperands& operands) {
    return operands.texture->type->texture == TextureKind::kStorage;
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

  const Expression* Count(std::string_view function, const TextureOperands& operands) {
    return Unsigned(b.Intrinsic(function, ast::kI32Type, {operands.texture}));
  }

  const Expression* Size(const TextureOperands& operands) {
    const Type& texture = *operands.texture->type;
    const bool deep = texture.dimension == TextureDimension::k3d || IsArrayed(texture.dimension);
    const Type* type = ast::Shaped(TypeKind::kI32, deep ? 3 : 2);
    if (texture.texture != TextureKind::kSampled && texture.texture != TextureKind::kDepth) {
      return b.Intrinsic(IsImage(operands) ? "imageSize" : "textureSize", type, {operands.texture});
    }
    return b.Intrinsic(
        "textureSize", type,
        {operands.texture, Signed(operands.level != nullptr ? operands.level : b.U32(0))});
  }

  // The coordinates, then the layer, then `last`.
  const Expression* Position(const TextureOperands& operands, TypeKind scalar,
                             const Expression* last = nullptr) {
    const Expression* parts[3] = {b.Convert(scalar, operands.coordinates)};
    size_t count = 1;
    if (operands.texture->type->dimension == TextureDimension::k1d) {
      parts[count++] = b.Number(ast::Shaped(scalar), scalar == TypeKind::kF32 ? 0.5 : 0);
    } else if (operands.array_index != nullptr) {
      parts[count++] = Convert(scalar, operands.array_index);
    }
    if (last != nullptr) parts[count++] = last;
    const auto width = static_cast<uint32_t>(operands.coordinates->type->rows + count - 1);
    return b.Construct(ast::Shaped(scalar, width), ast::Expressions(parts, count));
  }

  // Calls `function` with the texture and those of `rest` that are not null.
  const Expression* Intrinsic(const ast::TextureCall& call, std::string_view function,
                              std::initializer_list<const Expression*> rest) {
    const TextureOperands& operands = call.operands;
    const Expression* arguments[6] = {operands.texture};
    size_t count = 1;
    for (const Expression* operand : rest) {
      if (operand != nullptr) arguments[count++] = operand;
    }
    if (operands.offset != nullptr) function = context.arena.Concatenate({function, "Offset"});
    // A depth texture that is not compared is read as a color.
    const bool is_depth = call.type->IsScalar() && operands.depth_reference == nullptr;
    const Expression* result =
        b.Intrinsic(function, is_depth ? ast::Shaped(TypeKind::kF32, 4) : call.type,
                    ast::Expressions(arguments, count), call.effects);
    return is_depth ? b.Part(result, 0) : result;
  }

  const Expression* Sample(const ast::TextureCall& call, const TextureOperands& operands) {
    const Expression* position = Position(operands, TypeKind::kF32, operands.depth_reference);
    if (operands.ddx != nullptr) {
      return Intrinsic(call, "textureGrad",
                       {position, operands.ddx, operands.ddy, operands.offset});
    }
    if (operands.level == nullptr) {
      return Intrinsic(call, "texture", {position, operands.offset, operands.bias});
    }
    return Intrinsic(call, "textureLod",
                     {position, Convert(TypeKind::kF32, operands.level), operands.offset});
  }

  const Expression* Gather(const ast::TextureCall& call) {
    const TextureOperands& operands = call.operands;
    if (const Language language(context.options); !language.Has(kGathering)) {
      if (operands.coordinates->type->rows == 2) return GatherBySampling(call);
      language.ReportLack(context.diagnostics, call.span, "gathering from cube textures");
    }
    return Intrinsic(call, "textureGather",
                     {Position(operands, TypeKind::kF32), operands.depth_reference, operands.offset,
                      Signed(operands.component)});
  }

  // For the versions that cannot gather. It samples the centres of the four texels, so the
  // sampler's address modes still apply.
  const Expression* GatherBySampling(const ast::TextureCall& gather) {
    ast::TextureCall call = gather;
    TextureOperands& operands = call.operands;
    const Type* uv = operands.coordinates->type;
    const Expression* size =
        b.Let("size", b.Convert(TypeKind::kF32, b.Swizzle(Size(operands), "xy")));
    const Expression* scaled = b.Binary(Op::kMultiply, {operands.coordinates, size});
    const Expression* corner =
        b.Let("corner", b.Builtin(Op::kFloor, {b.Binary(Op::kAdd, {scaled, b.Number(uv, 0.5)})}));
    if (operands.array_index != nullptr) operands.array_index = b.Once(operands.array_index);
    if (operands.depth_reference != nullptr) {
      operands.depth_reference = b.Once(operands.depth_reference);
      call.op = Op::kTextureSampleCompareLevel;
      call.type = ast::kF32Type;
    } else {
      operands.level = b.Zero(ast::kF32Type);
    }

    const auto component = static_cast<uint32_t>(
        operands.component != nullptr ? ValueOf(operands.component)->lanes[0].bits : 0);
    const auto texel = [&](double x, double y) {
      const Expression* step =
          b.Construct(uv, {b.Number(ast::kF32Type, x), b.Number(ast::kF32Type, y)});
      operands.coordinates = b.Binary(Op::kDivide, {b.Binary(Op::kAdd, {corner, step}), size});
      return b.Part(operands.depth_reference != nullptr ? Compare(call) : Sample(call, operands),
                    component);
    };
    return b.Construct(gather.type,
                       {texel(-0.5, 0.5), texel(0.5, 0.5), texel(0.5, -0.5), texel(-0.5, -0.5)});
  }

  // Only a 2D shadow sampler has all the functions. For most others, explicit gradients stand in:
  // zero ones pick the base level.
  const Expression* Compare(const ast::TextureCall& call) {
    TextureOperands operands = call.operands;
    const TextureDimension dimension = operands.texture->type->dimension;
    const bool at_base = call.op == Op::kTextureSampleCompareLevel;
    if (dimension == TextureDimension::kCubeArray) {
      const Expression* position = Position(operands, TypeKind::kF32);
      // Other stages have no derivatives, and sample the base level anyway.
      if (!at_base || context.lowered.stage != Stage::kFragment) {
        return Intrinsic(call, "texture", {position, operands.depth_reference});
      }
      // This one needs an extension, so it is left for the printer to spell.
      return b.Texture(call.op, call.type,
                       {.texture = operands.texture,
                        .coordinates = position,
                        .depth_reference = operands.depth_reference});
    }
    if (at_base && dimension == TextureDimension::k2d) {
      operands.level = b.Zero(ast::kF32Type);
    } else if (at_base) {
      operands.ddx = operands.ddy = b.Zero(operands.coordinates->type);
    } else if (dimension == TextureDimension::k2dArray && operands.offset != nullptr) {
      operands.coordinates = b.Once(operands.coordinates);
      operands.ddx = b.Builtin(Op::kDpdx, {operands.coordinates});
      operands.ddy = b.Builtin(Op::kDpdy, {operands.coordinates});
    }
    return Sample(call, operands);
  }
};

}  // namespace

void AddTextureCalls(Context& context) { context.arena.New<TextureCalls>(context); }

}  // namespace umber::writer::glsl
