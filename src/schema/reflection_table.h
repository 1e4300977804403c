// SPDX-License-Identifier: Apache-2.0
//
// The one description of `Reflection` and `Output`, in the terms of fields.h. Their JSON and their
// C structs are filled from it, and a test holds docs/reflection.schema.json to it.
#ifndef UMBER_SRC_SCHEMA_REFLECTION_TABLE_H_
#define UMBER_SRC_SCHEMA_REFLECTION_TABLE_H_

#include "src/schema/fields.h"
#include "umber/reflection.h"

namespace umber {

void VisitFields(MaybeConst<BindingPoint> auto& self, auto&& visit) {
  UMBER_FIELD(group);
  UMBER_FIELD(binding);
}

void VisitFields(MaybeConst<HiddenValue> auto& self, auto&& visit) {
  UMBER_FIELD(kind);
  UMBER_FIELD(offset);
  UMBER_FIELD(resource);
}

void VisitFields(const Slot& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(kind);
  UMBER_FIELD(source);
  UMBER_FIELD(sampler, InJson::kIfSet);
  UMBER_FIELD(target);
}

// Its JSON is the part that a host needs in order to bind the code.
void VisitFields(const Output& self, auto&& visit) {
  UMBER_FIELD(ok, InJson::kNever);
  UMBER_FIELD_AS(diagnostics, (), InJson::kNever);  // In C they need the program too.
  UMBER_LIST(spirv, spirv_word_count, InJson::kNever);
  UMBER_LIST(text, text_size, InJson::kNever);
  UMBER_FIELD(entry_point);
  UMBER_FIELD(stage, InJson::kNever);
  UMBER_FIELD_AS(version, (c.version_major, c.version_minor), InJson::kNever);
  UMBER_FIELD(workgroup_size, When(self.stage == Stage::kCompute));
  UMBER_FIELD(subgroup_size, InJson::kNever);
  UMBER_FIELD(workgroup_memory_size, When(self.stage == Stage::kCompute));
  UMBER_LIST(slots, slot_count);
  UMBER_LIST(hidden_values, hidden_value_count);
  UMBER_FIELD(immediate_size);
  UMBER_FIELD(uses_invariant, InJson::kNever);
  UMBER_FIELD(uses_vertex_index, InJson::kNever);
  UMBER_FIELD(uses_instance_index, InJson::kNever);
  UMBER_LIST(compiler_flags, compiler_flag_count, InJson::kNever);
  UMBER_LIST(device_features, device_feature_count, When(!self.device_features.empty()));
}

void VisitFields(const TypeInfo::Member& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(type);
  UMBER_FIELD(offset);
  UMBER_FIELD(size);
  UMBER_FIELD(alignment);
}

void VisitFields(const TypeInfo& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(kind);
  UMBER_FIELD(size);
  UMBER_FIELD(alignment);
  UMBER_FIELD(element, InJson::kIfSet);
  UMBER_FIELD(count, When(self.stride != 0));
  UMBER_FIELD(stride, InJson::kIfSet);
  UMBER_FIELD(count_is_override, InJson::kIfSet);
  UMBER_FIELD_AS(row_major, (), InJson::kIfSet);  // C has no SPIR-V modules.
  UMBER_LIST(members, member_count, When(self.kind == TypeInfo::Kind::kStruct));
}

void VisitFields(const VariableInfo& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(kind);
  UMBER_FIELD(type);
  UMBER_FIELD(access);
  UMBER_FIELD(binding, InJson::kInlined);
  UMBER_FIELD(min_binding_size, InJson::kIfSet);
  UMBER_FIELD(dimension, InJson::kIfSet);
  UMBER_FIELD(sample_type, InJson::kIfSet);
  UMBER_FIELD(texel_format, InJson::kIfSet);
  UMBER_FIELD(count_spec_id, InJson::kIfSet);
  UMBER_FIELD(split_from, InJson::kIfSet);
  UMBER_FIELD(binding_array_size, InJson::kIfSet);
}

void VisitFields(const OverrideInfo& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(id);
  UMBER_FIELD(type);
  UMBER_FIELD(has_explicit_id);
  UMBER_FIELD(has_default);
  UMBER_FIELD(default_value, InJson::kIfSet);
  UMBER_FIELD(spec_id, InJson::kIfSet);
}

void VisitFields(const ConstantInfo& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(type);
  UMBER_LIST(scalars, scalar_count);
}

void VisitFields(const InterfaceInfo& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(type);
  UMBER_FIELD(scalar);
  UMBER_FIELD(components);
  UMBER_FIELD(location, InJson::kIfSet);
  UMBER_FIELD(blend_src, InJson::kIfSet);
  UMBER_FIELD(interpolation, InJson::kIfSet);
  UMBER_FIELD(sampling, InJson::kIfSet);
  UMBER_FIELD(builtin, InJson::kIfSet);
  UMBER_FIELD(invariant, InJson::kIfSet);
  UMBER_FIELD(color, InJson::kIfSet);
}

void VisitFields(const FunctionInfo::Parameter& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(type);
}

void VisitFields(const FunctionInfo& self, auto&& visit) {
  UMBER_FIELD(name);
  UMBER_FIELD(stage, InJson::kIfSet);
  UMBER_LIST(parameters, parameter_count);
  UMBER_FIELD(return_type, InJson::kIfSet);
  UMBER_FIELD(direct_variables);
  UMBER_FIELD(variables);
  UMBER_FIELD(entry_points);
}

void VisitFields(const EntryPointInfo::TextureUse& self, auto&& visit) {
  UMBER_FIELD(texture);
  UMBER_FIELD(sampler, InJson::kIfSet);
}

void VisitFields(const EntryPointInfo& self, auto&& visit) {
  const bool compute = self.stage == Stage::kCompute;
  UMBER_FIELD(name);
  UMBER_FIELD(stage, InJson::kIfSet);
  UMBER_FIELD(function);
  UMBER_FIELD(workgroup_size, When(compute));
  UMBER_FIELD(subgroup_size, When(compute && self.subgroup_size.has_value()));
  UMBER_FIELD(workgroup_memory_size, When(compute && self.workgroup_memory_size.has_value()));
  UMBER_LIST(inputs, input_count);
  UMBER_LIST(outputs, output_count);
  UMBER_FIELD(variables);
  UMBER_FIELD(overrides);
  UMBER_LIST(texture_uses, texture_use_count);
  UMBER_FIELD(level_count_textures);
  UMBER_FIELD(sample_count_textures);
  UMBER_FIELD(immediate_size);
  UMBER_FIELD(immediate_slots);
  UMBER_FIELD(loads_depth_texture);
  UMBER_FIELD(samples_depth_without_comparison);
  UMBER_FIELD(uses_fine_derivatives);
}

void VisitFields(const Reflection& self, auto&& visit) {
  UMBER_FIELD(too_large, InJson::kIfSet);
  UMBER_LIST(entry_points, entry_point_count);
  UMBER_LIST(variables, variable_count);
  UMBER_LIST(overrides, override_count);
  UMBER_LIST(constants, constant_count);
  UMBER_LIST(functions, function_count);
  UMBER_LIST(types, type_count);
  UMBER_FIELD_AS(workgroup_size_spec_ids, (), InJson::kNever);
}

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_REFLECTION_TABLE_H_
