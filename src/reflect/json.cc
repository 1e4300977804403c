// SPDX-License-Identifier: Apache-2.0
//
// A Reflection as JSON. Keys are the names of its fields; docs/reflection.schema.json has the form.
#include <optional>
#include <string>
#include <string_view>

#include "src/base/json_writer.h"
#include "src/base/out_of_memory.h"
#include "umber/reflection.h"

namespace umber {
namespace {

constexpr int kReflectionJsonVersion = 1;

// Each lists an enum's values in order, with a space after each. A "-" is not written.
constexpr std::string_view kStageWords = "- vertex fragment compute ";
constexpr std::string_view kTypeKindWords =
    "bool i32 u32 f32 f16 abstract-int abstract-float vector matrix array struct atomic buffer "
    "pointer texture sampler other ";
constexpr std::string_view kVariableKindWords =
    "uniform-buffer storage-buffer sampler comparison-sampler sampled-texture multisampled-texture "
    "depth-texture depth-multisampled-texture storage-texture external-texture immediate workgroup "
    "private combined-texture-sampler other-resource ";
constexpr std::string_view kAccessWords = "read write read_write ";
constexpr std::string_view kDimensionWords = "- 1d 2d 2d-array cube cube-array 3d ";
constexpr std::string_view kSampleTypeWords = "- float sint uint depth ";
constexpr std::string_view kInterpolationWords = "- perspective linear flat ";
constexpr std::string_view kSamplingWords = "- center centroid sample first either ";
constexpr std::string_view kSlotKindWords =
    "uniform-buffer storage-buffer read-only-storage-buffer texture storage-texture "
    "read-only-storage-texture sampler external-plane0 external-plane1 external-parameters "
    "immediates vertex-buffer argument-buffer ";
constexpr std::string_view kHiddenKindWords =
    "first-vertex first-instance num-workgroups depth-range buffer-size buffer-offset "
    "texture-levels texture-samples vertex-buffer-size ";

template <typename Enum>
constexpr std::string_view WordFor(std::string_view words, Enum value) {
  for (int i = 0; i < static_cast<int>(value); ++i) words.remove_prefix(words.find(' ') + 1);
  const std::string_view word = words.substr(0, words.find(' '));
  return word == "-" ? "" : word;
}
static_assert(WordFor(kTypeKindWords, TypeInfo::Kind::kOther) == "other");
static_assert(WordFor(kVariableKindWords, VariableInfo::Kind::kOtherResource) == "other-resource");
static_assert(WordFor(kSlotKindWords, SlotKind::kArgumentBuffer) == "argument-buffer");
static_assert(WordFor(kHiddenKindWords, HiddenKind::kVertexBufferSize) == "vertex-buffer-size");

class ReflectionPrinter {
 public:
  std::string Print(const Reflection& reflection, std::span<const Output> generated) {
    json_.BeginObject().Member("version", kReflectionJsonVersion);
    if (reflection.too_large) json_.Member("too_large", true);
    json_.Key("entry_points").BeginArray();
    for (size_t i = 0; i < reflection.entry_points.size(); ++i) {
      json_.BeginObject();
      Fields(reflection.entry_points[i]);
      if (i < generated.size() && generated[i].ok) Object("generated", generated[i]);
      json_.EndObject();
    }
    json_.EndArray();
    Objects("variables", reflection.variables);
    Objects("overrides", reflection.overrides);
    Objects("constants", reflection.constants);
    Objects("functions", reflection.functions);
    Objects("types", reflection.types);
    return json_.EndObject().Take();
  }

 private:
  template <typename T>
  void Object(std::string_view key, const T& item) {
    json_.Key(key).BeginObject();
    Fields(item);
    json_.EndObject();
  }

  template <typename T>
  void Objects(std::string_view key, const std::vector<T>& items) {
    json_.Key(key).BeginArray();
    for (const T& item : items) {
      json_.BeginObject();
      Fields(item);
      json_.EndObject();
    }
    json_.EndArray();
  }

  template <typename List>
  void Values(std::string_view key, const List& items) {
    json_.Key(key).BeginArray();
    for (const typename List::value_type& item : items) json_.Value(item);
    json_.EndArray();
  }

  template <typename T>
  void IfPresent(std::string_view key, const std::optional<T>& value) {
    if (value) json_.Member(key, *value);
  }

  void IfPresent(std::string_view key, std::string_view value) {
    if (!value.empty()) json_.Member(key, value);
  }

  void Fields(const TypeInfo& type) {
    json_.Member("name", type.name).Member("kind", WordFor(kTypeKindWords, type.kind));
    json_.Member("size", type.size).Member("alignment", type.alignment);
    IfPresent("element", type.element);
    if (type.stride != 0) json_.Member("count", type.count).Member("stride", type.stride);
    if (type.count_is_override) json_.Member("count_is_override", true);
    if (type.row_major) json_.Member("row_major", true);
    if (type.kind == TypeInfo::Kind::kStruct) Objects("members", type.members);
  }

  void Fields(const TypeInfo::Member& member) {
    json_.Member("name", member.name).Member("type", member.type).Member("offset", member.offset);
    json_.Member("size", member.size).Member("alignment", member.alignment);
  }

  void Fields(const VariableInfo& variable) {
    json_.Member("name", variable.name).Member("kind", WordFor(kVariableKindWords, variable.kind));
    json_.Member("type", variable.type).Member("access", WordFor(kAccessWords, variable.access));
    if (variable.binding) Fields(*variable.binding);
    if (variable.min_binding_size != 0) json_.Member("min_binding_size", variable.min_binding_size);
    IfPresent("dimension", WordFor(kDimensionWords, variable.dimension));
    IfPresent("sample_type", WordFor(kSampleTypeWords, variable.sample_type));
    IfPresent("texel_format", variable.texel_format);
    IfPresent("count_spec_id", variable.count_spec_id);
  }

  void Fields(const OverrideInfo& info) {
    json_.Member("name", info.name).Member("id", info.id).Member("type", info.type);
    json_.Member("has_explicit_id", info.has_explicit_id).Member("has_default", info.has_default);
    IfPresent("default_value", info.default_value);
    IfPresent("spec_id", info.spec_id);
  }

  void Fields(const ConstantInfo& constant) {
    json_.Member("name", constant.name).Member("type", constant.type);
    Values("scalars", constant.scalars);
  }

  void Fields(const InterfaceInfo& value) {
    json_.Member("name", value.name).Member("type", value.type);
    json_.Member("scalar", WordFor(kTypeKindWords, value.scalar));
    json_.Member("components", value.components);
    IfPresent("location", value.location);
    IfPresent("blend_src", value.blend_src);
    IfPresent("interpolation", WordFor(kInterpolationWords, value.interpolation));
    IfPresent("sampling", WordFor(kSamplingWords, value.sampling));
    IfPresent("builtin", value.builtin);
    if (value.invariant) json_.Member("invariant", true);
  }

  void Fields(const FunctionInfo::Parameter& parameter) {
    json_.Member("name", parameter.name).Member("type", parameter.type);
  }

  void Fields(const FunctionInfo& function) {
    json_.Member("name", function.name);
    IfPresent("stage", WordFor(kStageWords, function.stage));
    Objects("parameters", function.parameters);
    IfPresent("return_type", function.return_type);
    Values("direct_variables", function.direct_variables);
    Values("variables", function.variables);
    Values("entry_points", function.entry_points);
  }

  void Fields(const EntryPointInfo::TextureUse& use) {
    json_.Member("texture", use.texture);
    IfPresent("sampler", use.sampler);
  }

  void Fields(const EntryPointInfo& entry) {
    json_.Member("name", entry.name);
    IfPresent("stage", WordFor(kStageWords, entry.stage));
    json_.Member("function", entry.function);
    if (entry.stage == Stage::kCompute) {
      Values("workgroup_size", entry.workgroup_size);
      IfPresent("subgroup_size", entry.subgroup_size);
      IfPresent("workgroup_memory_size", entry.workgroup_memory_size);
    }
    Objects("inputs", entry.inputs);
    Objects("outputs", entry.outputs);
    Values("variables", entry.variables);
    Values("overrides", entry.overrides);
    Objects("texture_uses", entry.texture_uses);
    Values("level_count_textures", entry.level_count_textures);
    Values("sample_count_textures", entry.sample_count_textures);
    json_.Member("immediate_size", entry.immediate_size);
    Values("immediate_slots", entry.immediate_slots);
    json_.Member("loads_depth_texture", entry.loads_depth_texture);
    json_.Member("samples_depth_without_comparison", entry.samples_depth_without_comparison);
    json_.Member("uses_fine_derivatives", entry.uses_fine_derivatives);
  }

  void Fields(const BindingPoint& point) {
    json_.Member("group", point.group).Member("binding", point.binding);
  }

  void Fields(const Slot& slot) {
    json_.Member("name", slot.name).Member("kind", WordFor(kSlotKindWords, slot.kind));
    Object("source", slot.source);
    if (slot.sampler) Object("sampler", *slot.sampler);
    Object("target", slot.target);
  }

  void Fields(const HiddenValue& value) {
    json_.Member("kind", WordFor(kHiddenKindWords, value.kind)).Member("offset", value.offset);
    Object("resource", value.resource);
  }

  void Fields(const Output& output) {
    json_.Member("entry_point", output.entry_point);
    if (output.stage == Stage::kCompute) {
      Values("workgroup_size", output.workgroup_size);
      json_.Member("workgroup_memory_size", output.workgroup_memory_size);
    }
    Objects("slots", output.slots);
    Objects("hidden_values", output.hidden_values);
    json_.Member("immediate_size", output.immediate_size);
  }

  JsonWriter json_;
};

}  // namespace

std::string FormatReflectionJson(const Reflection& reflection, std::span<const Output> generated) {
  return GuardMemory([&] { return ReflectionPrinter().Print(reflection, generated); });
}

}  // namespace umber
