// SPDX-License-Identifier: Apache-2.0
//
// What to generate, and for which pipeline. The defaults are safe for untrusted shaders.
#ifndef UMBER_OPTIONS_H_
#define UMBER_OPTIONS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "umber/language.h"
#include "umber/program.h"

namespace umber {

enum class Target : uint8_t { kSpirv, kMsl, kHlsl, kHlslFxc, kGlsl, kWgsl };

struct Version {
  uint32_t major = 0;
  uint32_t minor = 0;

  friend auto operator<=>(const Version&, const Version&) = default;
};

struct OverrideValue {
  std::string key;   // The override's name, or its @id in decimal.
  double value = 0;  // Converted to the override's type as WebGPU says.
};

// Puts the resource at `source` in WGSL at `target` in the generated code.
struct BindingMapping {
  BindingPoint source;
  BindingPoint target;
};

// Gives a size to a binding array that has none in WGSL.
struct BindingArraySize {
  BindingPoint resource;
  uint32_t count = 0;
};

// The three slots that stand for one texture_external.
struct ExternalTextureMapping {
  BindingPoint source;
  BindingPoint plane0;
  BindingPoint plane1;
  BindingPoint parameters;
};

// GLSL: the name and texture unit of a texture and sampler that are used together.
struct CombinedSampler {
  BindingPoint texture;
  std::optional<BindingPoint> sampler;  // Absent for a texture used with no sampler.
  uint32_t plane = 0;                   // 1 for the second plane of an external texture.
  std::string name;
  uint32_t unit = 0;
};

// A value that the host supplies in the immediate block because the target lacks it.
enum class HiddenKind : uint8_t {
  kFirstVertex,        // u32, added to vertex_index.
  kFirstInstance,      // u32, added to instance_index.
  kNumWorkgroups,      // Three u32.
  kDepthRange,         // Two f32, to which frag_depth is clamped.
  kBufferSize,         // u32: the bytes bound at `resource`.
  kBufferOffset,       // u32: the dynamic offset of `resource`, in bytes.
  kTextureLevels,      // u32: textureNumLevels of `resource`.
  kTextureSamples,     // u32: textureNumSamples of `resource`.
  kVertexBufferSize,   // u32: the bytes of the vertex buffer whose slot is `resource.binding`.
  kFramebufferHeight,  // u32: in pixels, for @builtin(position) in GLSL without `flip_y`.
  kZero,          // u32: 0, which the next compiler cannot know. Only a workaround asks for it.
  kBindingCount,  // u32: the elements bound at `resource`, a binding array with no size. Not 0.
  kDrawIndex,     // u32: @builtin(draw_index).
};

struct HiddenValue {
  HiddenKind kind = HiddenKind::kFirstVertex;
  uint32_t offset = 0;    // In the immediate block; a multiple of 4.
  BindingPoint resource;  // As in WGSL, for the kinds that speak of one.
};

struct VertexAttribute {
  uint32_t location = 0;
  uint32_t offset = 0;
  std::string format;  // A GPUVertexFormat, such as "float32x3".
};

// A buffer that the vertex shader reads its attributes from, with bounds checks.
struct VertexBuffer {
  uint32_t slot = 0;  // The buffer's index in the generated code.
  uint32_t stride = 0;
  bool per_instance = false;
  std::vector<VertexAttribute> attributes;
};

// MSL: passes the resources of a group in one argument buffer.
struct ArgumentBuffer {
  uint32_t group = 0;
  uint32_t index = 0;
};

// The GPU that will run the code. It chooses the workarounds of docs/workarounds.md. What is left
// unsaid is taken at its worst, so `Device{}` suits code that is shipped precompiled.
struct Device {
  enum class System : uint8_t { kUnknown, kWindows, kLinux, kAndroid, kMacos, kIos };

  std::optional<uint32_t> vendor;  // As Vulkan and DXGI report it, such as 0x8086.
  std::optional<uint32_t> id;      // Likewise. For Apple, the number of the GPU's family.
  std::optional<bool> mesa;        // Whether the driver is Mesa's, and not the vendor's own.
  std::vector<uint32_t> driver;    // The driver's version, such as {25, 3, 1}.
  System system = System::kUnknown;
  std::vector<uint32_t> system_version;
  std::optional<uint32_t> bits;  // Of an address in the process: 32 or 64.
};

struct Options {
  Target target = Target::kSpirv;

  // May be empty if the module has just one. For WGSL, empty means the whole module.
  std::string entry_point;
  // The entry point's name in the generated code; by default the author's, where it is legal.
  std::string entry_point_name;
  std::vector<OverrideValue> overrides;

  // Resources that are not listed get the default slots of docs/targets.md.
  std::vector<BindingMapping> bindings;
  std::vector<ExternalTextureMapping> external_textures;

  // The immediate block holds the shader's var<immediate> and the hidden values. Listing a first
  // vertex, first instance, depth range, buffer size or buffer offset turns its use on. A value
  // that the target needs and that is not listed goes after the others.
  std::vector<HiddenValue> hidden_values;
  uint32_t immediate_offset = 0;                  // Of the var<immediate>.
  uint32_t immediate_size = 0;                    // The least size to declare the block with.
  std::optional<BindingPoint> immediate_binding;  // MSL and HLSL.

  std::vector<VertexBuffer> vertex_buffers;      // Turns vertex pulling on.
  std::vector<uint32_t> bgra_locations;          // Vertex attributes to swizzle from BGRA.
  std::vector<uint32_t> dropped_vertex_outputs;  // Locations that the fragment stage ignores.
  bool emit_point_size = false;
  std::optional<uint32_t> sample_mask;  // ANDed into the fragment's sample mask.
  // Keeps @builtin(position) at the pixel's centre under per-sample shading, through this spare
  // location. Give it to both stages.
  std::optional<uint32_t> pixel_center_location;

  bool rename_all = false;  // Strips the author's names.
  bool minify = false;      // WGSL.
  bool debug_info = false;  // OpLine or #line.
  std::string file_name;    // What `debug_info` calls the source.

  // Each switch gives up a guarantee that untrusted shaders need.
  bool disable_robustness = false;
  bool disable_buffer_robustness = false;     // Run-time-sized arrays only: the device guards them.
  bool disable_texture_robustness = false;    // Texel accesses only: the device guards them.
  std::vector<BindingPoint> robust_bindings;  // Storage buffers that the device guards.
  bool disable_workgroup_init = false;
  bool disable_integer_guards = false;  // On / and %.
  bool disable_loop_bounds = false;
  // Keeps the checks that can be proved needless.
  bool disable_range_analysis = false;

  Version spirv_version = {1, 3};  // Or 1.4.
  bool spec_constants = false;     // Keeps overrides as specialization constants.
  // What the device offers. Each replaces an emulation.
  bool native_discard = false;         // SPIR-V's demote to helper; MSL's discard_fragment.
  bool native_workgroup_init = false;  // VK_KHR_zero_initialize_workgroup_memory.
  bool native_f16_io = false;          // storageInputOutput16.
  bool native_packed_dot = false;      // VK_KHR_shader_integer_dot_product.
  bool vulkan_memory_model = false;
  bool maximal_reconvergence = false;
  bool subgroup_uniform_control_flow = false;

  // The newest that the code may need, from 2.3 on. `Output::version` says what it does need.
  Version msl_version = {3, 2};
  std::vector<ArgumentBuffer> argument_buffers;

  // 6.0 to 6.6, by default the least that the shader needs. For FXC, 5.1 (the default) or 5.0.
  std::optional<Version> hlsl_shader_model;

  bool glsl_desktop = false;
  // 300, 310 (the default) or 320 for ES; 330 or 400 to 460 for desktop, by default 450.
  std::optional<uint32_t> glsl_version;
  std::vector<CombinedSampler> combined_samplers;

  size_t memory_budget = kDefaultMemoryBudget;

  // Without a device, the code gets only the workarounds that are on by default.
  std::optional<Device> device;
  // Applied in order after that choice: NAME turns one on, no_NAME off, and "all" and "none" each.
  std::vector<std::string> workarounds;

  // GLSL: the immediate block is a plain `uniform uvec4` array, and takes no uniform buffer.
  bool glsl_plain_uniforms = false;

  // How the vertex stage writes its position. By default, GLSL does both and SPIR-V neither.
  std::optional<bool> flip_y;       // Negates y.
  std::optional<bool> remap_depth;  // Maps z to the range from -1 to 1.

  // An index into an array that is not listed is clamped by the hidden value `kBindingCount`.
  std::vector<BindingArraySize> binding_array_sizes;
};

}  // namespace umber

#endif  // UMBER_OPTIONS_H_
