// SPDX-License-Identifier: Apache-2.0
//
// An external texture is two planes and a uniform buffer, which says how to crop and turn the frame
// and how to convert its colors. docs/targets.md gives the buffer's layout.
//
//   var video: texture_external;                  var video_plane0: texture_2d<f32>;
//                                                 var video_plane1: texture_2d<f32>;
//                                                 var<uniform> video_parameters: ExternalTexture;
//
//   textureDimensions(video)                      video_parameters.size
//   textureLoad(video, xy)                        load_external(vec2u(xy))
//   textureSampleBaseClampToEdge(video, s, uv)    sample_external(uv)

#include <algorithm>
#include <tuple>
#include <utility>

#include "src/transform/order.h"
#include "src/transform/textures/transfer_curves.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

constexpr const Type* kRgbType = ast::Shaped(TypeKind::kF32, 3);
constexpr const Type* kRgbaType = ast::Shaped(TypeKind::kF32, 4);
constexpr const Type* kTexelType = ast::Shaped(TypeKind::kU32, 2);

enum Parameter : uint8_t {
  kPlaneCount,
  kConvertsGamut,
  kSize,
  kYuvToRgb,
  kDecode,
  kGamut,
  kEncode,
  kSampleTransform,
  kLoadTransform,
  kPlane0Bounds,
  kPlane1Bounds,
};

// Indexed by `Parameter`. No matrix has two rows, so the layout is the same in std140.
constexpr std::pair<std::string_view, const Type*> kParameterMembers[] = {
    {"plane_count", ast::kU32Type},
    {"converts_gamut", ast::kU32Type},
    {"size", kTexelType},
    {"yuv_to_rgb", ast::Shaped(TypeKind::kF32, 4, 3)},
    {"decode", ast::Shaped(TypeKind::kF32, 4, 2)},
    {"gamut", ast::Shaped(TypeKind::kF32, 3, 3)},
    {"encode", ast::Shaped(TypeKind::kF32, 4, 2)},
    {"sample_transform", ast::Shaped(TypeKind::kF32, 3, 2)},
    {"load_transform", ast::Shaped(TypeKind::kF32, 3, 2)},
    {"plane0_bounds", kRgbaType},
    {"plane1_bounds", kRgbaType},
};

bool IsExternal(const Type* type) {
  return type->Is(TypeKind::kTexture) && type->texture == ast::TextureKind::kExternal;
}

class ExternalTextures final : public Transform {
 public:
  explicit ExternalTextures(Context& shared)
      : Transform(shared), frames_(shared.arena), samplings_(shared.arena) {
    Want({Op::kModuleVariable, Op::kTextureDimensions, Op::kTextureLoad,
          Op::kTextureSampleBaseClampToEdge});
    const std::span members =
        context.arena.NewArray<ast::StructMember>(std::size(kParameterMembers));
    for (size_t i = 0; i < members.size(); ++i) {
      std::tie(members[i].name, members[i].type) = kParameterMembers[i];
    }
    parameters_type_ = context.lowered.types.NewStruct("ExternalTexture", members);
  }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (!IsExternal(variable.type)) return;
    const Frame* frame = context.arena.New<Frame>(Frame{
        Declare(variable, "_plane0", SlotKind::kExternalPlane0, &ExternalTextureMapping::plane0),
        Declare(variable, "_plane1", SlotKind::kExternalPlane1, &ExternalTextureMapping::plane1),
        Declare(variable, "_parameters", SlotKind::kExternalParameters,
                &ExternalTextureMapping::parameters)});
    frames_[&variable] = frame;
    Context::Drop(variable);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const ast::TextureOperands& operands = expression.As<ast::TextureCall>().operands;
    if (!IsExternal(operands.texture->type)) return nullptr;
    const ast::Variable* texture = ast::VariableOf(operands.texture);
    const Frame& frame = *frames_[texture];
    if (expression.op == Op::kTextureDimensions) return Read(frame, kSize);
    if (expression.op == Op::kTextureLoad) {
      return b.Call({"load_external", kRgbaType, &frame},
                    {b.Convert(TypeKind::kU32, operands.coordinates)},
                    [&](ast::Expressions xy) { DefineLoad(frame, xy[0]); });
    }
    if (IsBindingElement(operands.sampler)) {
      context.Refuse(expression.span, "way to sample an external texture through a binding array");
    }
    // There is one function for each texture and sampler; this address stands for the two.
    const void*& pair =
        samplings_[uint64_t{texture->id} << 32 | ast::VariableOf(operands.sampler)->id];
    if (pair == nullptr) pair = &expression;
    return b.Call({"sample_external", kRgbaType, pair}, {operands.coordinates},
                  [&](ast::Expressions uv) { DefineSample(frame, operands.sampler, uv[0]); });
  }

 private:
  struct Frame {
    const Expression* plane0;
    const Expression* plane1;
    const Expression* parameters;
  };

  const Expression* Declare(const ast::ModuleVariable& external, std::string_view suffix,
                            SlotKind kind, BindingPoint ExternalTextureMapping::* slot) {
    const std::string_view name = context.arena.Concatenate({external.name, suffix});
    ast::ModuleVariable* variable =
        kind == SlotKind::kExternalParameters
            ? b.NewModuleVariable(AddressSpace::kUniform, ast::Access::kRead, parameters_type_,
                                  nullptr, name)
            : b.NewModuleVariable(AddressSpace::kHandle, ast::Access::kRead,
                                  context.lowered.types.Texture(ast::TextureKind::kSampled,
                                                                ast::TextureDimension::k2d),
                                  nullptr, name);
    variable->span = external.span;
    Resource resource = {variable, kind, external.source->binding};
    for (const ExternalTextureMapping& mapping : context.options.external_textures) {
      if (mapping.source == resource.source) resource.slot = mapping.*slot;
    }
    context.lowered.resources.Push(resource);
    return b.Add(variable);
  }

  const Expression* Read(const Frame& frame, Parameter parameter) {
    return b.Load(b.Member(frame.parameters, parameter));
  }

  // Applies an affine map, whose columns each give one component of the result.
  const Expression* Apply(const Frame& frame, Parameter map, const Expression* point) {
    const Type* wider = ast::Shaped(TypeKind::kF32, point->type->rows + 1U);
    return b.Binary(Op::kMultiply,
                    {b.Construct(wider, {point, b.Number(ast::kF32Type, 1)}), Read(frame, map)});
  }

  const Expression* SizeOf(const Expression* plane) {
    return b.Texture(Op::kTextureDimensions, kTexelType, {.texture = plane});
  }

  const Expression* Inside(const Expression* texel, const Expression* size) {
    return b.Builtin(Op::kMin, {texel, b.LastIndex(size)});
  }

  void DefineLoad(const Frame& frame, const Expression* xy) {
    const Expression* visible = b.Convert(TypeKind::kF32, Inside(xy, Read(frame, kSize)));
    const Expression* moved =
        b.Convert(TypeKind::kU32, b.Builtin(Op::kRound, {Apply(frame, kLoadTransform, visible)}));
    const Expression* size = b.Let("size", SizeOf(frame.plane0));
    const Expression* texel = b.Let("texel", Inside(moved, size));
    const auto load = [&](const Expression* plane, const Expression* at) {
      return b.Texture(Op::kTextureLoad, kRgbaType,
                       {.texture = plane, .coordinates = at, .level = b.U32(0)});
    };
    ReturnColor(frame, load(frame.plane0, texel), [&] {
      const Expression* scaled = b.Binary(Op::kMultiply, {texel, SizeOf(frame.plane1)});
      return load(frame.plane1, b.Binary(Op::kDivide, {scaled, size}, kProvenSafe));
    });
  }

  void DefineSample(const Frame& frame, const Expression* sampler, const Expression* uv) {
    const Expression* moved = b.Let("uv", Apply(frame, kSampleTransform, uv));
    const auto sample = [&](const Expression* plane, Parameter parameter) {
      const Expression* bounds = b.Let("bounds", Read(frame, parameter));
      const Expression* at =
          b.Builtin(Op::kClamp, {moved, b.Swizzle(bounds, "xy"), b.Swizzle(bounds, "zw")});
      return b.Texture(Op::kTextureSampleLevel, kRgbaType,
                       {.texture = plane,
                        .sampler = sampler,
                        .coordinates = at,
                        .level = b.Zero(ast::kF32Type)});
    };
    ReturnColor(frame, sample(frame.plane0, kPlane0Bounds),
                [&] { return sample(frame.plane1, kPlane1Bounds); });
  }

  // The first plane holds RGBA, or else Y, and then the second holds U and V.
  void ReturnColor(const Frame& frame, const Expression* first,
                   absl::FunctionRef<const Expression*()> second) {
    const Expression* color = b.Var("color", kRgbaType, first);
    b.If(b.Binary(Op::kGreater, {Read(frame, kPlaneCount), b.U32(1)}), [&] {
      const Expression* yuv =
          b.Construct(kRgbType, {b.Load(b.Part(color, 0)), b.Swizzle(second(), "xy")});
      b.Store({color,
               b.Construct(kRgbaType, {Apply(frame, kYuvToRgb, yuv), b.Number(ast::kF32Type, 1)})});
    });
    b.If(b.Binary(Op::kNotEqual, {Read(frame, kConvertsGamut), b.U32(0)}), [&] {
      const Expression* rgb =
          DecodeToLight(b, {b.Swizzle(b.Load(color), "xyz"), Read(frame, kDecode)});
      rgb = b.Binary(Op::kMultiply, {Read(frame, kGamut), rgb});
      rgb = EncodeLight(b, {rgb, Read(frame, kEncode)});
      b.Store({color, b.Construct(kRgbaType, {rgb, b.Load(b.Part(color, 3))})});
    });
    b.Return(b.Load(color));
  }

  const Type* parameters_type_;
  Map<const void*, const Frame*> frames_;
  Map<uint64_t, const void*> samplings_;
};

}  // namespace

void AddExternalTextures(Context& context) {
  const bool used = std::ranges::any_of(context.reach.variables, [](const auto& reached) {
    return IsExternal(reached.variable->type);
  });
  if (used) context.arena.New<ExternalTextures>(context);
}

}  // namespace umber::transform
