// SPDX-License-Identifier: Apache-2.0
//
// What a target can do. Transforms test these, never the target's name. What only some drivers get
// wrong is in workarounds/table.def.
#ifndef UMBER_SRC_TRANSFORM_CAPABILITIES_H_
#define UMBER_SRC_TRANSFORM_CAPABILITIES_H_

#include <cstdint>

#include "src/builtin/builtin.h"
#include "umber/options.h"

namespace umber::transform {

// Which uniform buffers keep their types. The others are read as an array of vec4<u32>.
enum class UniformLayout : uint8_t { kAny, kStd140, kNone };

// How resources are numbered when the caller does not say.
enum class SlotModel : uint8_t {
  kGroups,     // As in WGSL.
  kFlat,       // From 0, in order of group and binding, for each kind of resource on its own.
  kRegisters,  // Likewise, for each of Direct3D's register classes.
  kLinked,     // Likewise, for each of GL's tables, which the stages of a program share.
};

struct Capabilities {
  builtin::Language language = builtin::Language::kSpirv;  // The column of the builtin table.

  // Control flow.
  bool discard_demotes = false;      // Else it ends the invocation, and helpers are emulated.
  bool copies_loops = true;          // A hot loop may get a second copy that has no guards.
  bool unrolls_cheap_loops = false;  // However long they are, so their lengths are not hoisted.

  // Memory.
  UniformLayout uniform_layout = UniformLayout::kStd140;
  bool has_three_row_uniforms = true;  // Else a uniform buffer with such a matrix is read as words.
  bool spells_loads = false;           // The code shows how much of a place is loaded.
  bool byte_addressed_storage = false;  // Storage buffers have no types.
  bool offsets_buffers = false;  // A transform of the back end applies hidden buffer offsets.
  bool immediates_are_vectors = false;  // The immediate block is an array of vec4<u32>, not u32.
  bool whole_buffer_values = false;     // Arrays and structs have one type in and out of buffers.
  bool knows_buffer_sizes = true;       // Else arrayLength needs a hidden value.
  bool indexes_values = true;           // Else a run-time index needs an array or matrix variable.
  bool passes_partial_places = true;    // Else a reference argument must be a whole variable.
  bool zeroes_workgroup_memory = false;

  // Textures.
  bool has_bgra_storage = false;  // Else bgra8unorm is rgba8unorm with a swizzle.

  // Arithmetic.
  bool signed_overflow_wraps = true;
  bool packed_dot = false;      // Has dot4U8Packed and dot4I8Packed, if the table spells them.
  bool packs_2x16_norm = true;  // Has the four 2x16 norm functions, if the table spells them.

  // Extensions. The builtin table says the rest.
  bool has_buffer_arrays = false;    // Binding arrays of more than textures and samplers.
  bool has_unsized_arrays = false;   // Else the caller must give a binding array its size.
  bool arrays_span_bindings = true;  // A binding array takes a slot for each element.
  bool has_color_inputs = false;
  bool has_draw_index = false;  // Else it is a hidden value.

  // The interface.
  bool spec_constants = false;  // Overrides are kept, not substituted.
  SlotModel slots = SlotModel::kGroups;
  bool has_num_workgroups = true;  // Else it is a hidden value.
  bool has_f16_io = true;          // Else f16 inputs and outputs travel as f32.
  bool gl_clip_space = false;      // y is flipped, and z runs from -1 to 1.
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CAPABILITIES_H_
