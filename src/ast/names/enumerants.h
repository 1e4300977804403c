// SPDX-License-Identifier: Apache-2.0
//
// WGSL's enumerants and context-dependent names. Each list of spellings is indexed by its enum.
#ifndef UMBER_SRC_AST_NAMES_ENUMERANTS_H_
#define UMBER_SRC_AST_NAMES_ENUMERANTS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "umber/language.h"

namespace umber::ast {

enum class AddressSpace : uint8_t {
  kNone,
  kFunction,
  kPrivate,
  kWorkgroup,
  kUniform,
  kStorage,
  kImmediate,
  kHandle,  // From here on, not spelled in WGSL.
  kInput,   // Lowered form only.
  kOutput,  // Lowered form only.
};
inline constexpr std::string_view kAddressSpaceNames[] = {
    "",        "function",  "private", "workgroup", "uniform",
    "storage", "immediate", "handle",  "input",     "output"};

// A bit each for reading and writing.
enum class Access : uint8_t { kNone, kRead, kWrite, kReadWrite };
inline constexpr std::string_view kAccessNames[] = {"", "read", "write", "read_write"};

constexpr bool CanRead(Access access) { return (static_cast<uint8_t>(access) & 1) != 0; }
constexpr bool CanWrite(Access access) { return (static_cast<uint8_t>(access) & 2) != 0; }
constexpr Access operator|(Access a, Access b) {
  return static_cast<Access>(static_cast<uint8_t>(a) | static_cast<uint8_t>(b));
}

enum class TexelFormat : uint8_t {
  kNone,
#define TEXEL_FORMAT(Name, ...) k##Name,
#include "src/ast/types/texel_formats.def"
};
inline constexpr std::string_view kTexelFormatNames[] = {
    "",
#define TEXEL_FORMAT(Name, name, ...) name,
#include "src/ast/types/texel_formats.def"
};

enum class BuiltinValue : uint8_t {
  kNone,
  kVertexIndex,
  kInstanceIndex,
  kPosition,
  kClipDistances,
  kFrontFacing,
  kFragDepth,
  kSampleIndex,
  kSampleMask,
  kPrimitiveIndex,
  kLocalInvocationId,
  kLocalInvocationIndex,
  kGlobalInvocationId,
  kGlobalInvocationIndex,
  kWorkgroupId,
  kWorkgroupIndex,
  kNumWorkgroups,
  kSubgroupInvocationId,
  kSubgroupSize,
  kSubgroupId,
  kNumSubgroups,
  kBarycentric,
  kBarycentricNoPerspective,
  kBarycentricCoord,  // Chromium's name. An `Io` has `kBarycentric` for it.
  kViewIndex,
  kDrawIndex,
  kPointSize,  // Lowered form only.
};
inline constexpr std::string_view kBuiltinValueNames[] = {"",
                                                          "vertex_index",
                                                          "instance_index",
                                                          "position",
                                                          "clip_distances",
                                                          "front_facing",
                                                          "frag_depth",
                                                          "sample_index",
                                                          "sample_mask",
                                                          "primitive_index",
                                                          "local_invocation_id",
                                                          "local_invocation_index",
                                                          "global_invocation_id",
                                                          "global_invocation_index",
                                                          "workgroup_id",
                                                          "workgroup_index",
                                                          "num_workgroups",
                                                          "subgroup_invocation_id",
                                                          "subgroup_size",
                                                          "subgroup_id",
                                                          "num_subgroups",
                                                          "barycentric",
                                                          "barycentric_no_perspective",
                                                          "barycentric_coord",
                                                          "view_index",
                                                          "draw_index",
                                                          "point_size"};

enum class DepthMode : uint8_t {
  kNone,
  // Of `frag_depth`.
  kLess,
  kGreater,
  // Of @early_depth_test.
  kForce,
  kLessEqual,
  kGreaterEqual,
  kUnchanged,
};
inline constexpr std::string_view kDepthModeNames[] = {
    "", "less", "greater", "force", "less_equal", "greater_equal", "unchanged"};

enum class Interpolation : uint8_t { kNone, kPerspective, kLinear, kFlat };
inline constexpr std::string_view kInterpolationNames[] = {"", "perspective", "linear", "flat"};

enum class Sampling : uint8_t { kNone, kCenter, kCentroid, kSample, kFirst, kEither };
inline constexpr std::string_view kSamplingNames[] = {"",       "center", "centroid",
                                                      "sample", "first",  "either"};

enum class AttributeKind : uint8_t {
  kAlign,
  kBinding,
  kBlendSrc,
  kBuiltin,
  kCompute,
  kConst,
  kDiagnostic,
  kFragment,
  kGroup,
  kId,
  kInterpolate,
  kInvariant,
  kLocation,
  kMustUse,
  kSize,
  kSubgroupSize,
  kVertex,
  kWorkgroupSize,
  kColor,
  kEarlyDepthTest,
};
inline constexpr std::string_view kAttributeNames[] = {
    "align",         "binding",    "blend_src",      "builtin",  "compute",
    "const",         "diagnostic", "fragment",       "group",    "id",
    "interpolate",   "invariant",  "location",       "must_use", "size",
    "subgroup_size", "vertex",     "workgroup_size", "color",    "early_depth_test"};

enum class SeverityControl : uint8_t { kError, kWarning, kInfo, kOff };
inline constexpr std::string_view kSeverityControlNames[] = {"error", "warning", "info", "off"};

enum class TriggeringRule : uint8_t {
  kUnknown,
  kDerivativeUniformity,
  kSubgroupUniformity,
  kSubgroupMatrixUniformity
};
inline constexpr std::string_view kTriggeringRuleNames[] = {
    "", "derivative_uniformity", "subgroup_uniformity", "subgroup_matrix_uniformity"};

// Indexed by the public `Extension`.
inline constexpr std::string_view kExtensionNames[] = {"f16",
                                                       "clip_distances",
                                                       "dual_source_blending",
                                                       "subgroups",
                                                       "primitive_index",
                                                       "subgroup_size_control",
                                                       "atomic_vec2u_min_max",
                                                       "readonly_and_readwrite_storage_textures",
                                                       "packed_4x8_integer_dot_product",
                                                       "unrestricted_pointer_parameters",
                                                       "pointer_composite_access",
                                                       "uniform_buffer_standard_layout",
                                                       "subgroup_id",
                                                       "subgroup_uniformity",
                                                       "texture_and_sampler_let",
                                                       "texture_formats_tier1",
                                                       "linear_indexing",
                                                       "immediate_address_space",
                                                       "fragment_depth",
                                                       "buffer_view",
                                                       "swizzle_assignment",
                                                       "sized_binding_array",
                                                       "wgpu_binding_array",
                                                       "wgpu_ray_query",
                                                       "subgroup_matrix",
                                                       "chromium_experimental_subgroup_matrix",
                                                       "shader_int64",
                                                       "shader_f64",
                                                       "texture_atomic",
                                                       "chromium_experimental_barycentric_coord",
                                                       "view_instancing",
                                                       "draw_index",
                                                       "early_depth_test",
                                                       "chromium_experimental_framebuffer_fetch"};

// Whether it is an enable-extension. The others are language extensions, which need no directive.
constexpr bool NeedsEnable(Extension extension) {
  return extension <= Extension::kAtomicVec2uMinMax || extension > Extension::kSizedBindingArray;
}

// Indexed by the public `Stage`.
inline constexpr std::string_view kStageNames[] = {"", "vertex", "fragment", "compute"};

// NameOf(kAccessNames, Access::kRead) is "read".
template <typename Enum, size_t kCount>
constexpr std::string_view NameOf(const std::string_view (&names)[kCount], Enum value) {
  return names[static_cast<size_t>(value)];
}

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_NAMES_ENUMERANTS_H_
