// SPDX-License-Identifier: Apache-2.0
#include "src/spirv_module/describe.h"

#include <bit>
#include <cmath>
#include <iterator>
#include <limits>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

namespace umber::spirv_module {
namespace {

using Access = VariableInfo::Access;
using Dimension = VariableInfo::Dimension;
using SampleType = VariableInfo::SampleType;
using VariableKind = VariableInfo::Kind;
using TypeKind = TypeInfo::Kind;

// An array of matrices has three levels above its scalars, and tessellation adds one.
constexpr int kMaxInterfaceDepth = 4;

// By Image Format.
constexpr char kTexelFormats[][14] = {
    "",           "rgba32float", "rgba16float",   "r32float",   "rgba8unorm",  "rgba8snorm",
    "rg32float",  "rg16float",   "rg11b10ufloat", "r16float",   "rgba16unorm", "rgb10a2unorm",
    "rg16unorm",  "rg8unorm",    "r16unorm",      "r8unorm",    "rgba16snorm", "rg16snorm",
    "rg8snorm",   "r16snorm",    "r8snorm",       "rgba32sint", "rgba16sint",  "rgba8sint",
    "r32sint",    "rg32sint",    "rg16sint",      "rg8sint",    "r16sint",     "r8sint",
    "rgba32uint", "rgba16uint",  "rgba8uint",     "r32uint",    "rgb10a2uint", "rg32uint",
    "rg16uint",   "rg8uint",     "r16uint",       "r8uint",
};
static_assert(std::size(kTexelFormats) == spv::ImageFormatR8ui + 1);

std::string BuiltinName(uint32_t builtin) {
  switch (builtin) {
    case spv::BuiltInPosition:
    case spv::BuiltInFragCoord: return "position";
    case spv::BuiltInVertexIndex: return "vertex_index";
    case spv::BuiltInInstanceIndex: return "instance_index";
    case spv::BuiltInClipDistance: return "clip_distances";
    case spv::BuiltInFrontFacing: return "front_facing";
    case spv::BuiltInFragDepth: return "frag_depth";
    case spv::BuiltInPrimitiveId: return "primitive_index";
    case spv::BuiltInSampleId: return "sample_index";
    case spv::BuiltInSampleMask: return "sample_mask";
    case spv::BuiltInLocalInvocationId: return "local_invocation_id";
    case spv::BuiltInLocalInvocationIndex: return "local_invocation_index";
    case spv::BuiltInGlobalInvocationId: return "global_invocation_id";
    case spv::BuiltInWorkgroupId: return "workgroup_id";
    case spv::BuiltInNumWorkgroups: return "num_workgroups";
    case spv::BuiltInSubgroupLocalInvocationId: return "subgroup_invocation_id";
    case spv::BuiltInSubgroupSize: return "subgroup_size";
    case spv::BuiltInSubgroupId: return "subgroup_id";
    case spv::BuiltInNumSubgroups: return "num_subgroups";
    default: return absl::StrCat("spirv_", builtin);
  }
}

Dimension DimensionOf(uint32_t dim, bool arrayed) {
  switch (dim) {
    case spv::Dim1D: return arrayed ? Dimension::kNone : Dimension::k1d;
    case spv::Dim2D: return arrayed ? Dimension::k2dArray : Dimension::k2d;
    case spv::Dim3D: return Dimension::k3d;
    case spv::DimCube: return arrayed ? Dimension::kCubeArray : Dimension::kCube;
    default: return Dimension::kNone;
  }
}

Access AccessOf(const Annotation& annotation) {
  if (annotation.Has(spv::DecorationNonWritable)) return Access::kRead;
  return annotation.Has(spv::DecorationNonReadable) ? Access::kWrite : Access::kReadWrite;
}

double HalfValue(uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const uint32_t fraction = bits & 1023;
  double value =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction | 1024, exponent - 25);
  if (exponent == 31) {
    using Limits = std::numeric_limits<double>;
    value = fraction == 0 ? Limits::infinity() : Limits::quiet_NaN();
  }
  return (bits & 0x8000) != 0 ? -value : value;
}

std::optional<double> DefaultValue(const Instruction& constant, TypeKind kind) {
  const uint32_t bits = WordAt(constant, 0);
  switch (kind) {
    case TypeKind::kBool: return constant.opcode == spv::OpSpecConstantTrue ? 1 : 0;
    case TypeKind::kI32: return static_cast<int32_t>(bits);
    case TypeKind::kU32: return bits;
    case TypeKind::kF32: return std::bit_cast<float>(bits);
    case TypeKind::kF16: return HalfValue(bits);
    default: return std::nullopt;
  }
}

}  // namespace

uint32_t Describer::StoreType(const Instruction& variable) const {
  return WordAt(table_.Definition(variable.type), 1);
}

std::optional<VariableInfo> Describer::Variable(const Instruction& variable) {
  const Annotation& annotation = annotations_.Of(variable.id);
  const uint32_t store_type = StoreType(variable);
  VariableInfo info;
  info.name = annotation.name();
  info.type = table_.IndexOf(store_type);
  info.binding = annotation.binding();
  info.access = AccessOf(annotation);
  switch (WordAt(variable, 0)) {
    case spv::StorageClassInput:
    case spv::StorageClassOutput: return std::nullopt;
    case spv::StorageClassUniform:
    case spv::StorageClassStorageBuffer: DescribeBuffer(variable, info); break;
    case spv::StorageClassUniformConstant:
      DescribeHandle(table_.Innermost(store_type), info);
      break;
    case spv::StorageClassPushConstant:
      info.kind = VariableKind::kImmediate;
      info.access = Access::kRead;
      break;
    case spv::StorageClassWorkgroup:
      info.kind = VariableKind::kWorkgroup;
      if (types_[info.type].count_is_override) {
        uint32_t count = WordAt(table_.Definition(store_type), 1);
        // Umber's own counts select between an expression and the constant that has the id.
        const Instruction& choice = table_.Definition(count);
        if (choice.opcode == spv::OpSpecConstantOp && WordAt(choice, 0) == spv::OpSelect) {
          count = WordAt(choice, 3);
        }
        info.count_spec_id = annotations_.Of(count).Get(spv::DecorationSpecId);
      }
      break;
    default: info.kind = info.binding ? VariableKind::kOtherResource : VariableKind::kPrivate;
  }
  // GLSL's blocks often have no instance name.
  if (info.name.empty() && types_[info.type].kind == TypeKind::kStruct) {
    info.name = types_[info.type].name;
  }
  return info;
}

void Describer::DescribeBuffer(const Instruction& variable, VariableInfo& info) const {
  const Instruction& block = table_.Innermost(StoreType(variable));
  info.min_binding_size = types_[table_.IndexOf(block.id)].size;
  if (WordAt(variable, 0) == spv::StorageClassUniform &&
      !annotations_.Of(block.id).Has(spv::DecorationBufferBlock)) {
    info.kind = VariableKind::kUniformBuffer;
    info.access = Access::kRead;
    return;
  }
  info.kind = VariableKind::kStorageBuffer;
  if (info.access != Access::kReadWrite) return;
  // The members may say it instead, if all agree.
  info.access = AccessOf(annotations_.OfMember(block.id, 0));
  for (uint32_t i = 1; i < block.operands.size(); ++i) {
    if (AccessOf(annotations_.OfMember(block.id, i)) != info.access) {
      info.access = Access::kReadWrite;
    }
  }
}

void Describer::DescribeHandle(const Instruction& handle, VariableInfo& info) const {
  const Access declared_access = std::exchange(info.access, Access::kRead);
  const bool combined = handle.opcode == spv::OpTypeSampledImage;
  const Instruction& image = combined ? table_.Definition(WordAt(handle, 0)) : handle;
  info.kind =
      handle.opcode == spv::OpTypeSampler ? VariableKind::kSampler : VariableKind::kOtherResource;
  const uint32_t dim = WordAt(image, 1);
  if (image.opcode != spv::OpTypeImage || dim == spv::DimBuffer || dim == spv::DimSubpassData) {
    return;
  }

  const bool depth = WordAt(image, 2) == 1;
  const bool multisampled = WordAt(image, 4) != 0;
  info.dimension = DimensionOf(dim, WordAt(image, 3) != 0);
  const Instruction& texel = table_.Definition(WordAt(image, 0));
  if (texel.opcode == spv::OpTypeInt) {
    info.sample_type = WordAt(texel, 1) != 0 ? SampleType::kSint : SampleType::kUint;
  } else {
    info.sample_type = depth ? SampleType::kDepth : SampleType::kFloat;
  }

  if (combined) {
    info.kind = VariableKind::kCombinedTextureSampler;
  } else if (WordAt(image, 5) == 2) {
    info.kind = VariableKind::kStorageTexture;
    info.access = declared_access;
    const uint32_t format = WordAt(image, 6);
    if (format < std::size(kTexelFormats)) info.texel_format = kTexelFormats[format];
  } else if (depth) {
    info.kind =
        multisampled ? VariableKind::kDepthMultisampledTexture : VariableKind::kDepthTexture;
  } else {
    info.kind = multisampled ? VariableKind::kMultisampledTexture : VariableKind::kSampledTexture;
  }
}

std::optional<OverrideInfo> Describer::Override(const Instruction& constant) {
  const Annotation& annotation = annotations_.Of(constant.id);
  OverrideInfo info;
  info.spec_id = annotation.Get(spv::DecorationSpecId);
  if (!info.spec_id) return std::nullopt;
  info.name = annotation.name();
  info.id = *info.spec_id;
  info.type = table_.IndexOf(constant.type);
  info.has_explicit_id = info.has_default = true;
  info.default_value = DefaultValue(constant, types_[info.type].kind);
  return info;
}

std::vector<InterfaceInfo> Describer::Interface(const Instruction& variable, bool between_stages) {
  const Annotation& annotation = annotations_.Of(variable.id);
  const Instruction& block = table_.Innermost(StoreType(variable));
  if (block.opcode != spv::OpTypeStruct) {
    const uint32_t type = table_.IndexOf(StoreType(variable));
    return {InterfaceValue(annotation, annotation, type, between_stages)};
  }
  std::vector<InterfaceInfo> members;
  std::optional<uint32_t> next = annotation.Get(spv::DecorationLocation);
  for (uint32_t i = 0; i < block.operands.size(); ++i) {
    InterfaceInfo member = InterfaceValue(annotations_.OfMember(block.id, i), annotation,
                                          table_.IndexOf(block.operands[i]), between_stages);
    if (!member.location && member.builtin.empty()) member.location = next;
    if (member.location) next = *member.location + LocationCount(member.type);
    members.push_back(std::move(member));
  }
  return members;
}

InterfaceInfo Describer::InterfaceValue(const Annotation& own, const Annotation& block,
                                        uint32_t type, bool between_stages) const {
  const auto has = [&](spv::Decoration which) { return own.Has(which) || block.Has(which); };
  InterfaceInfo info;
  info.name = own.name();
  info.type = type;
  const TypeInfo* scalar = &types_[type];
  if (scalar->element) info.components = scalar->count;
  for (int depth = 0; depth < kMaxInterfaceDepth && scalar->element; ++depth) {
    scalar = &types_[*scalar->element];
  }
  info.scalar = scalar->kind;
  info.location = own.Get(spv::DecorationLocation);
  info.blend_src = own.Get(spv::DecorationIndex);
  info.invariant = has(spv::DecorationInvariant);

  using Interpolation = InterfaceInfo::Interpolation;
  using Sampling = InterfaceInfo::Sampling;
  if (const std::optional<uint32_t> builtin = own.Get(spv::DecorationBuiltIn)) {
    info.builtin = BuiltinName(*builtin);
  } else if (between_stages && has(spv::DecorationFlat)) {
    info.interpolation = Interpolation::kFlat;
    info.sampling = Sampling::kFirst;
  } else if (between_stages) {
    info.interpolation =
        has(spv::DecorationNoPerspective) ? Interpolation::kLinear : Interpolation::kPerspective;
    info.sampling = has(spv::DecorationCentroid) ? Sampling::kCentroid : Sampling::kCenter;
    if (has(spv::DecorationSample)) info.sampling = Sampling::kSample;
  }
  return info;
}

// A nested struct counts as one for each member.
uint32_t Describer::LocationCount(uint32_t type) const {
  uint32_t count = 1;
  const TypeInfo* inner = &types_[type];
  for (int depth = 0; depth < kMaxInterfaceDepth; ++depth) {
    if (inner->kind != TypeKind::kArray && inner->kind != TypeKind::kMatrix) break;
    count *= inner->count;
    inner = &types_[inner->element.value_or(0)];
  }
  if (inner->kind == TypeKind::kStruct) return count * static_cast<uint32_t>(inner->members.size());
  return inner->size > 16 ? count * 2 : count;
}

}  // namespace umber::spirv_module
