// SPDX-License-Identifier: Apache-2.0
//
// The one table of options. Flags, options files, the C API and cache keys all come from it.
// src/schema/fields.h says how a struct is described.
#ifndef UMBER_SRC_SCHEMA_OPTION_TABLE_H_
#define UMBER_SRC_SCHEMA_OPTION_TABLE_H_

#include "src/schema/reflection_table.h"
#include "umber/options.h"

namespace umber {

void VisitFields(MaybeConst<BindingMapping> auto& self, auto&& visit) {
  UMBER_FIELD(source);
  UMBER_FIELD(target);
}

void VisitFields(MaybeConst<BindingArraySize> auto& self, auto&& visit) {
  UMBER_FIELD(resource);
  UMBER_FIELD(count);
}

void VisitFields(MaybeConst<ExternalTextureMapping> auto& self, auto&& visit) {
  UMBER_FIELD(source);
  UMBER_FIELD(plane0);
  UMBER_FIELD(plane1);
  UMBER_FIELD(parameters);
}

void VisitFields(MaybeConst<CombinedSampler> auto& self, auto&& visit) {
  UMBER_FIELD(texture);
  UMBER_FIELD(sampler);
  UMBER_FIELD(plane);
  UMBER_FIELD(name);
  UMBER_FIELD(unit);
}

void VisitFields(MaybeConst<VertexAttribute> auto& self, auto&& visit) {
  UMBER_FIELD(location);
  UMBER_FIELD(offset);
  UMBER_FIELD(format);
}

void VisitFields(MaybeConst<VertexBuffer> auto& self, auto&& visit) {
  UMBER_FIELD(slot);
  UMBER_FIELD(stride);
  UMBER_FIELD(per_instance);
  UMBER_FIELD(attributes);
}

void VisitFields(MaybeConst<ArgumentBuffer> auto& self, auto&& visit) {
  UMBER_FIELD(group);
  UMBER_FIELD(index);
}

void VisitFields(MaybeConst<Options> auto& self, auto&& visit) {
#define UMBER_OPTION(field, help) UMBER_FIELD(field, InJson::kAlways, help)
  UMBER_OPTION(target, "The language to generate");
  UMBER_OPTION(entry_point, "The entry point to translate");
  UMBER_OPTION(entry_point_name, "The entry point's name in the generated code");
  UMBER_OPTION(overrides, "Override values, as NAME=NUMBER or ID=NUMBER, with commas between");

  UMBER_OPTION(bindings, "The slot of each resource");
  UMBER_OPTION(external_textures, "The three slots of each texture_external");
  UMBER_OPTION(binding_array_sizes, "The size of each binding array that has none in WGSL");
  UMBER_OPTION(hidden_values, "Where the host puts the values that the target lacks");
  UMBER_OPTION(immediate_offset, "The offset of the var<immediate> in the immediate block");
  UMBER_OPTION(immediate_size, "The least size of the immediate block");
  UMBER_OPTION(immediate_binding, "MSL, HLSL: the slot of the immediate block");

  UMBER_OPTION(vertex_buffers, "The buffers to pull vertex attributes from");
  UMBER_OPTION(bgra_locations, "Vertex attributes to swizzle from BGRA, with commas between");
  UMBER_OPTION(dropped_vertex_outputs, "Locations not to write, with commas between");
  UMBER_OPTION(emit_point_size, "Write a point size of 1");
  UMBER_OPTION(sample_mask, "AND this into the fragment's sample mask");
  UMBER_OPTION(flip_y, "SPIR-V, GLSL: true to negate the position's y; by default only GLSL does");
  UMBER_OPTION(remap_depth, "SPIR-V, GLSL: true to map z to -1 to 1; by default only GLSL does");
  UMBER_OPTION(pixel_center_location, "A spare location, to keep position at the pixel's centre");

  UMBER_OPTION(rename_all, "Strip the author's names");
  UMBER_OPTION(minify, "WGSL: print as little as possible");
  UMBER_OPTION(debug_info, "Map the output to WGSL lines, with OpLine or #line");
  UMBER_OPTION(file_name, "What debug information calls the source");

  UMBER_OPTION(disable_robustness, "Unsafe: leave out all bounds checks");
  UMBER_OPTION(disable_buffer_robustness, "Leave run-time-sized arrays to the device's checks");
  UMBER_OPTION(disable_texture_robustness, "Leave texel accesses to the device's checks");
  UMBER_OPTION(robust_bindings, "Storage buffers to leave to the device's checks");
  UMBER_OPTION(disable_workgroup_init, "Unsafe: do not zero workgroup memory");
  UMBER_OPTION(disable_integer_guards, "Unsafe: do not guard integer / and %");
  UMBER_OPTION(disable_loop_bounds, "Unsafe: do not give endless loops an exit");
  UMBER_OPTION(disable_range_analysis, "Keep the checks that can be proved needless");

  UMBER_OPTION(spirv_version, "SPIR-V: 1.3 (the default) or 1.4");
  UMBER_OPTION(spec_constants, "SPIR-V: keep overrides as specialization constants");
  UMBER_OPTION(native_discard, "The device demotes to a helper invocation on discard");
  UMBER_OPTION(native_workgroup_init, "SPIR-V: the device zeroes workgroup memory");
  UMBER_OPTION(native_f16_io, "SPIR-V: the device has 16-bit stage inputs and outputs");
  UMBER_OPTION(native_packed_dot, "SPIR-V: the device has integer dot products");
  UMBER_OPTION(vulkan_memory_model, "SPIR-V: use the Vulkan memory model");
  UMBER_OPTION(maximal_reconvergence, "SPIR-V: ask for maximal reconvergence");
  UMBER_OPTION(subgroup_uniform_control_flow, "SPIR-V: ask for subgroup-uniform control flow");

  UMBER_OPTION(msl_version, "MSL: the newest version to need, 2.3 to 3.2 (the default)");
  UMBER_OPTION(argument_buffers, "MSL: the groups to pass in argument buffers");

  UMBER_OPTION(hlsl_shader_model, "HLSL: 6.0 to 6.6, or 5.1 or 5.0 for FXC");

  UMBER_OPTION(glsl_desktop, "GLSL: desktop OpenGL instead of ES");
  UMBER_OPTION(glsl_version, "GLSL: 300es, 310es (the default), 320es, 330, or 400 to 460");
  UMBER_OPTION(glsl_plain_uniforms, "GLSL: set immediate and hidden values with glUniform4uiv");
  UMBER_OPTION(combined_samplers, "GLSL: the name and unit of each texture and sampler pair");

  UMBER_OPTION(memory_budget, "The most bytes that one step may take");

  UMBER_OPTION(device, "The GPU to work round: any, or as in vendor=amd,driver=25.1,system=linux");
  UMBER_OPTION(workarounds, "Workarounds to turn on, as NAME, or off, as no_NAME");
#undef UMBER_OPTION
}

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_OPTION_TABLE_H_
