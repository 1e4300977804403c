// SPDX-License-Identifier: Apache-2.0
//
// Reflection for C.
#include "umber/reflection.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/mirror.h"
#include "umber/umber_c_reflection.h"

namespace umber {
namespace {

UmberIndices MirrorIndices(const std::vector<uint32_t>& indices) {
  return {indices.data(), indices.size()};
}

UmberIndices MirrorSetBits(const std::vector<bool>& bits, CMirror& mirror) {
  std::vector<uint32_t> indices;
  for (uint32_t i = 0; i < bits.size(); ++i) {
    if (bits[i]) indices.push_back(i);
  }
  return {mirror.Array(indices, [](uint32_t index) { return index; }), indices.size()};
}

UmberTypeKind MirrorTypeKind(TypeInfo::Kind kind) {
  return ToCEnum<UMBER_TYPE_OTHER, TypeInfo::Kind::kOther>(kind);
}

UmberMember MirrorMember(const TypeInfo::Member& member, CMirror&) {
  return {member.name.c_str(), member.type, member.offset, member.size, member.alignment};
}

UmberType MirrorType(const TypeInfo& type, CMirror& mirror) {
  return {
      .kind = MirrorTypeKind(type.kind),
      .name = type.name.c_str(),
      .size = type.size,
      .alignment = type.alignment,
      .element = mirror.Optional(type.element),
      .count = type.count,
      .stride = type.stride,
      .count_is_override = type.count_is_override,
      .members = mirror.List(type.members, MirrorMember),
      .member_count = type.members.size(),
  };
}

UmberVariable MirrorVariable(const VariableInfo& variable, CMirror& mirror) {
  using Info = VariableInfo;
  return {
      .name = variable.name.c_str(),
      .kind = ToCEnum<UMBER_VARIABLE_PRIVATE, Info::Kind::kPrivate>(variable.kind),
      .type = variable.type,
      .access = ToCEnum<UMBER_ACCESS_READ_WRITE, Info::Access::kReadWrite>(variable.access),
      .binding = mirror.Optional(variable.binding),
      .min_binding_size = variable.min_binding_size,
      .dimension = ToCEnum<UMBER_DIMENSION_3D, Info::Dimension::k3d>(variable.dimension),
      .sample_type =
          ToCEnum<UMBER_SAMPLE_TYPE_DEPTH, Info::SampleType::kDepth>(variable.sample_type),
      .texel_format = variable.texel_format.c_str(),
      .count_spec_id = mirror.Optional(variable.count_spec_id),
  };
}

UmberOverride MirrorOverride(const OverrideInfo& info, CMirror& mirror) {
  return {
      .name = info.name.c_str(),
      .id = info.id,
      .type = info.type,
      .has_explicit_id = info.has_explicit_id,
      .has_default = info.has_default,
      .default_value = mirror.Optional(info.default_value),
      .spec_id = mirror.Optional(info.spec_id),
  };
}

UmberConstant MirrorConstant(const ConstantInfo& constant, CMirror& mirror) {
  return {constant.name.c_str(), constant.type,
          mirror.Array(constant.scalars, [](const std::string& scalar) { return scalar.c_str(); }),
          constant.scalars.size()};
}

UmberInterface MirrorInterface(const InterfaceInfo& info, CMirror& mirror) {
  using Info = InterfaceInfo;
  return {
      .name = info.name.c_str(),
      .type = info.type,
      .scalar = MirrorTypeKind(info.scalar),
      .components = info.components,
      .location = mirror.Optional(info.location),
      .blend_src = mirror.Optional(info.blend_src),
      .interpolation =
          ToCEnum<UMBER_INTERPOLATION_FLAT, Info::Interpolation::kFlat>(info.interpolation),
      .sampling = ToCEnum<UMBER_SAMPLING_EITHER, Info::Sampling::kEither>(info.sampling),
      .builtin = info.builtin.c_str(),
      .invariant = info.invariant,
  };
}

UmberParameter MirrorParameter(const FunctionInfo::Parameter& parameter, CMirror&) {
  return {parameter.name.c_str(), parameter.type};
}

UmberFunction MirrorFunction(const FunctionInfo& function, CMirror& mirror) {
  return {
      .name = function.name.c_str(),
      .stage = ToCStage(function.stage),
      .parameters = mirror.List(function.parameters, MirrorParameter),
      .parameter_count = function.parameters.size(),
      .return_type = mirror.Optional(function.return_type),
      .direct_variables = MirrorIndices(function.direct_variables),
      .variables = MirrorIndices(function.variables),
      .entry_points = MirrorIndices(function.entry_points),
  };
}

UmberTextureUse MirrorTextureUse(const EntryPointInfo::TextureUse& use, CMirror& mirror) {
  return {use.texture, mirror.Optional(use.sampler)};
}

UmberEntryPoint MirrorEntryPoint(const EntryPointInfo& info, CMirror& mirror) {
  const auto [x, y, z] = info.workgroup_size;
  return {
      .name = info.name.c_str(),
      .stage = ToCStage(info.stage),
      .function = info.function,
      .workgroup_size = {x, y, z},
      .subgroup_size = mirror.Optional(info.subgroup_size),
      .workgroup_memory_size = mirror.Optional(info.workgroup_memory_size),
      .inputs = mirror.List(info.inputs, MirrorInterface),
      .input_count = info.inputs.size(),
      .outputs = mirror.List(info.outputs, MirrorInterface),
      .output_count = info.outputs.size(),
      .variables = MirrorIndices(info.variables),
      .overrides = MirrorIndices(info.overrides),
      .texture_uses = mirror.List(info.texture_uses, MirrorTextureUse),
      .texture_use_count = info.texture_uses.size(),
      .level_count_textures = MirrorIndices(info.level_count_textures),
      .sample_count_textures = MirrorIndices(info.sample_count_textures),
      .immediate_size = info.immediate_size,
      .immediate_slots = MirrorSetBits(info.immediate_slots, mirror),
      .loads_depth_texture = info.loads_depth_texture,
      .samples_depth_without_comparison = info.samples_depth_without_comparison,
      .uses_fine_derivatives = info.uses_fine_derivatives,
  };
}

struct CReflection : UmberReflection {
  explicit CReflection(Reflection reflection) : original(std::move(reflection)) {
    static_cast<UmberReflection&>(*this) = {
        mirror.List(original.types, MirrorType),
        original.types.size(),
        mirror.List(original.variables, MirrorVariable),
        original.variables.size(),
        mirror.List(original.overrides, MirrorOverride),
        original.overrides.size(),
        mirror.List(original.constants, MirrorConstant),
        original.constants.size(),
        mirror.List(original.functions, MirrorFunction),
        original.functions.size(),
        mirror.List(original.entry_points, MirrorEntryPoint),
        original.entry_points.size(),
        original.too_large,
    };
  }

  Reflection original;
  CMirror mirror;
};

// Stands in when memory runs out. It is no `CReflection`, and is never freed.
constexpr UmberReflection kNoMemoryReflection = {.too_large = true};

}  // namespace
}  // namespace umber

const UmberReflection* umber_reflect(const UmberProgram* program) {
  const auto reflect = [&]() -> const UmberReflection* {
    return new umber::CReflection(umber::Reflect(program->program));
  };
  return umber::GuardMemory(reflect, [] { return &umber::kNoMemoryReflection; });
}

void umber_reflection_release(const UmberReflection* reflection) {
  if (reflection == &umber::kNoMemoryReflection) return;
  delete static_cast<const umber::CReflection*>(reflection);
}

const UmberFunction* umber_reflection_find_function(const UmberReflection* reflection,
                                                    const char* name) {
  if (reflection->too_large) return nullptr;
  const umber::Reflection& original = static_cast<const umber::CReflection*>(reflection)->original;
  const umber::FunctionInfo* found = original.FindFunction(name);
  return found != nullptr ? reflection->functions[found - original.functions.data()] : nullptr;
}

const UmberEntryPoint* umber_reflection_find_entry_point(const UmberReflection* reflection,
                                                         const char* name, UmberStage stage) {
  if (reflection->too_large) return nullptr;
  const umber::Reflection& original = static_cast<const umber::CReflection*>(reflection)->original;
  std::optional<umber::Stage> wanted;
  if (stage != UMBER_STAGE_NONE) wanted = static_cast<umber::Stage>(stage);
  const umber::EntryPointInfo* found = original.FindEntryPoint(name, wanted);
  return found != nullptr ? reflection->entry_points[found - original.entry_points.data()]
                          : nullptr;
}
