// SPDX-License-Identifier: Apache-2.0
//
// What JSON, options files and flags call the enumerators of each public enum, in their order. An
// enumerator that means "none" has the empty name.
#ifndef UMBER_SRC_SCHEMA_ENUMERATOR_NAMES_H_
#define UMBER_SRC_SCHEMA_ENUMERATOR_NAMES_H_

#include <array>
#include <string_view>

#include "src/ast/names/enumerants.h"
#include "umber/reflection.h"

namespace umber {

template <typename... Names>
constexpr std::array<std::string_view, sizeof...(Names)> NameList(Names... names) {
  return {names...};
}

template <typename Enum>
inline constexpr auto kEnumeratorNames = nullptr;

template <>
inline constexpr auto kEnumeratorNames<Stage> = std::to_array(ast::kStageNames);
template <>
inline constexpr auto kEnumeratorNames<Target> =
    NameList("spirv", "msl", "hlsl", "hlsl-fxc", "glsl", "wgsl");
template <>
inline constexpr auto kEnumeratorNames<Device::System> =
    NameList("unknown", "windows", "linux", "android", "macos", "ios");
template <>
inline constexpr auto kEnumeratorNames<HiddenKind> =
    NameList("first-vertex", "first-instance", "num-workgroups", "depth-range", "buffer-size",
             "buffer-offset", "texture-levels", "texture-samples", "vertex-buffer-size",
             "framebuffer-height", "zero", "binding-count", "draw-index");
template <>
inline constexpr auto kEnumeratorNames<SlotKind> =
    NameList("uniform-buffer", "storage-buffer", "read-only-storage-buffer", "texture",
             "storage-texture", "read-only-storage-texture", "sampler", "external-plane0",
             "external-plane1", "external-parameters", "immediates", "vertex-buffer",
             "argument-buffer", "acceleration-structure", "color-input");
template <>
inline constexpr auto kEnumeratorNames<TypeInfo::Kind> = NameList(
    "bool", "i32", "u32", "f32", "f16", "abstract-int", "abstract-float", "vector", "matrix",
    "array", "struct", "atomic", "buffer", "pointer", "texture", "sampler", "other", "i64", "u64",
    "f64", "binding-array", "subgroup-matrix", "acceleration-structure");
template <>
inline constexpr auto kEnumeratorNames<VariableInfo::Kind> =
    NameList("uniform-buffer", "storage-buffer", "sampler", "comparison-sampler", "sampled-texture",
             "multisampled-texture", "depth-texture", "depth-multisampled-texture",
             "storage-texture", "external-texture", "immediate", "workgroup", "private",
             "combined-texture-sampler", "other-resource", "acceleration-structure");
template <>
inline constexpr auto kEnumeratorNames<VariableInfo::Access> =
    NameList("read", "write", "read_write", "atomic");
template <>
inline constexpr auto kEnumeratorNames<VariableInfo::Dimension> =
    NameList("", "1d", "2d", "2d-array", "cube", "cube-array", "3d");
template <>
inline constexpr auto kEnumeratorNames<VariableInfo::SampleType> =
    NameList("", "float", "sint", "uint", "depth");
template <>
inline constexpr auto kEnumeratorNames<InterfaceInfo::Interpolation> =
    NameList("", "perspective", "linear", "flat");
template <>
inline constexpr auto kEnumeratorNames<InterfaceInfo::Sampling> =
    NameList("", "center", "centroid", "sample", "first", "either");

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_ENUMERATOR_NAMES_H_
