// SPDX-License-Identifier: Apache-2.0
//
// The names that an HLSL entry point cannot have. All other names carry a suffix.

#include <algorithm>

#include "src/writer/hlsl/printer.h"

namespace umber::writer::hlsl {
namespace {

// In lower case, since FXC ignores the case of some. Each has a space on both sides.
constexpr std::string_view kHlslWords =
    // Keywords.
    " alignas alignof asm asm_fragment auto blendstate break buffer case catch cbuffer centroid"
    " char class column_major compile compile_fragment compileshader computeshader const"
    " const_cast constantbuffer continue decl decltype default delete depthstencilstate"
    " depthstencilview discard do domainshader dx dynamic_cast else enum explicit export extern"
    " false for friend fxgroup geometryshader globallycoherent goto groupshared hlsl hullshader if"
    " in indices inline inout inputpatch interface line lineadj linear linestream long mutable"
    " namespace new nointerpolation noperspective null operator out outputpatch packoffset pass"
    " payload pixelfragment pixelshader point pointstream precise primitives private protected"
    " public rasterizerstate register reinterpret_cast rendertargetview reordercoherent return"
    " row_major sample sampler sampler1d sampler2d sampler3d sampler_state samplercube shared short"
    " signed sizeof snorm stateblock stateblock_state static static_cast std string struct switch"
    " tbuffer technique technique10 technique11 template texture this throw triangle triangleadj"
    " trianglestream true try typedef typeid typename typeof uniform union unorm unsigned using"
    " vertexfragment vertexshader vertices virtual vk void volatile wchar_t while"
    " texture1d texture2d texture3d texturecube"
    // Types, which may be followed by their dimensions.
    " bool double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t"
    " int8_t4_packed matrix min10float min12int min16float min16int min16uint uint uint16_t"
    " uint32_t uint64_t uint8_t4_packed vector"
    // Objects, and the intrinsics that generated code calls or that can take no argument.
    " appendstructuredbuffer byteaddressbuffer consumestructuredbuffer structuredbuffer raydesc"
    " rayquery resourcedescriptorheap abort abs acos all and any asfloat asfloat16 asin asint"
    " asuint asuint16 atan barrier ceil clamp clip cos cosh countbits cross ddx ddx_coarse"
    " ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot errorf exp f16tof32"
    " f32tof16 faceforward firstbithigh firstbitlow floor frac frexp fwidth ldexp length lerp log"
    " mad max min modf mul normalize or pow printf radians reflect refract reversebits round rsqrt"
    " saturate select sign sin sinh smoothstep sqrt step tan tanh transpose trunc ";

constexpr std::string_view kHlslPrefixes[] = {"ALL_MEMORY",
                                              "AllMemory",
                                              "BARRIER_SEMANTIC",
                                              "CANDIDATE_",
                                              "CLUSTER_ID_",
                                              "COMMITTED_",
                                              "D3D",
                                              "DEVICE_SCOPE",
                                              "DIRECT3D",
                                              "DeviceMemory",
                                              "DispatchNodeInput",
                                              "FeedbackTexture",
                                              "GROUP_SCOPE",
                                              "GROUP_SHARED",
                                              "GROUP_SYNC",
                                              "GroupMemory",
                                              "GroupNode",
                                              "HIT_KIND_",
                                              "HLSL_VERSION",
                                              "Interlocked",
                                              "MEMORY_TYPE",
                                              "NODE_INPUT",
                                              "NODE_OUTPUT",
                                              "NodeOutput",
                                              "QuadRead",
                                              "RAYQUERY_",
                                              "RAYTRACING_",
                                              "RAY_",
                                              "REORDER_SCOPE",
                                              "RW",
                                              "RasterizerOrdered",
                                              "SAMPLER_FEEDBACK",
                                              "Sampler",
                                              "Texture",
                                              "ThreadNode",
                                              "UAV_MEMORY",
                                              "Wave"};

// Also takes the digit off exp2, log2 and atan2.
std::string_view WithoutDimensions(std::string_view name) {
  const auto ends_in_size = [&] { return name.back() >= '1' && name.back() <= '4'; };
  if (!ends_in_size()) return name;
  const bool matrix = name.size() > 3 && name[name.size() - 2] == 'x' &&
                      name[name.size() - 3] >= '1' && name[name.size() - 3] <= '4';
  return name.substr(0, name.size() - (matrix ? 3 : 1));
}

bool IsListed(std::string_view name) {
  char lower[32];  // Longer than any of the words.
  if (name.size() > sizeof lower) return false;
  std::transform(name.begin(), name.end(), lower,
                 [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; });
  return text::ListsWord(kHlslWords, {lower, name.size()});
}

}  // namespace

bool IsReservedWord(std::string_view name) {
  if (name == "main") return false;
  const std::string_view stem = WithoutDimensions(name);
  return IsListed(stem) || (stem != name && IsListed(name)) ||
         std::any_of(std::begin(kHlslPrefixes), std::end(kHlslPrefixes),
                     [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace umber::writer::hlsl
