// SPDX-License-Identifier: Apache-2.0
//
// Reads a pipeline layout, and a device's limits, from the JSON of WebGPU's own dictionaries.

#include <algorithm>
#include <utility>

#include "src/base/out_of_memory.h"
#include "src/options_file/json_tree.h"
#include "src/schema/layout_names.h"
#include "umber/layout.h"

namespace umber {
namespace {

// Each `Read` leaves its field as it is if the value is null, as it is for a missing member. After
// the first fault, what they give is of no use.
class DictionaryReader {
 public:
  explicit DictionaryReader(std::string_view json) : root_(ReadJsonTree(json, error_)) {}

  LayoutOutput Layout() {
    PipelineLayout layout;
    const JsonValue& root = Object(root_, {"bindGroupLayouts", "immediateSize", "vertexBuffers",
                                           "requiredFeatures", "requiredLimits"});
    for (const JsonValue& group : Elements(Required(root, "bindGroupLayouts"))) {
      std::vector<BindingLayout>& entries = layout.bind_group_layouts.emplace_back().entries;
      if (group.kind == JsonValue::Kind::kNull) continue;
      for (const JsonValue& entry : Elements(Required(Object(group, {"entries"}), "entries"))) {
        entries.push_back(Entry(entry));
      }
    }
    Read(root["immediateSize"], layout.immediate_size);
    layout.has_vertex_buffers = root["vertexBuffers"].kind != JsonValue::Kind::kNull;
    uint32_t slot = 0;
    for (const JsonValue& buffer : Elements(root["vertexBuffers"])) {
      if (buffer.kind != JsonValue::Kind::kNull)
        layout.vertex_buffers.push_back(Buffer(buffer, slot));
      ++slot;
    }
    for (const JsonValue& feature : Elements(root["requiredFeatures"])) {
      Read(feature, layout.required_features.emplace_back());
    }
    for (const JsonValue& limit : Members(root["requiredLimits"])) {
      Read(limit, layout.required_limits.emplace_back(Limit{limit.key}).value);
    }
    if (!error_.empty()) return {.diagnostics = {{Severity::kError, "invalid-option", error_}}};
    return {.ok = true, .layout = std::move(layout)};
  }

  LimitsFile Limits() {
    static constexpr std::string_view kLevels[] = {"core", "compatibility"};
    DeviceLimits device;
    Expect(root_, JsonValue::Kind::kObject, "an object", /*may_be_null=*/false);
    for (const JsonValue& limit : Members(root_)) {
      if (limit.key == "featureLevel") {
        Read(limit, kLevels, device.compatibility);
      } else if (limit.kind != JsonValue::Kind::kNull) {
        Read(limit, device.limits.emplace_back(Limit{limit.key}).value);
      }
    }
    if (!error_.empty()) return {.diagnostics = {{Severity::kError, "invalid-option", error_}}};
    return {.ok = true, .limits = std::move(device)};
  }

 private:
  BindingLayout Entry(const JsonValue& value) {
    using enum BindingLayout::Kind;
    const JsonValue& object =
        Object(value, {"binding", "visibility", "buffer", "sampler", "texture", "storageTexture",
                       "externalTexture", "accelerationStructure", "bindingArraySize"});
    BindingLayout entry;
    Read(Required(object, "binding"), entry.binding);
    Read(Required(object, "visibility"), entry.visibility);
    if (object["bindingArraySize"].kind != JsonValue::Kind::kNull)
      Read(object["bindingArraySize"], entry.binding_array_size.emplace());
    int kinds = 0;
    const auto has = [&](std::string_view key, BindingLayout::Kind kind) {
      if (object[key].kind == JsonValue::Kind::kNull) return false;
      entry.kind = kind;
      ++kinds;
      return true;
    };
    const std::span<const std::string_view> types = webgpu::kBindingTypes;
    constexpr auto kFirstSampler = static_cast<size_t>(kFilteringSampler);
    if (has("buffer", kUniformBuffer)) {
      const JsonValue& buffer =
          Object(object["buffer"], {"type", "hasDynamicOffset", "minBindingSize"});
      Read(buffer["type"], types.first(kFirstSampler), entry.kind);
      Read(buffer["hasDynamicOffset"], entry.has_dynamic_offset);
      Read(buffer["minBindingSize"], entry.min_binding_size);
    }
    if (has("sampler", kFilteringSampler)) {
      Read(Object(object["sampler"], {"type"})["type"], types, entry.kind, kFirstSampler);
    }
    if (has("texture", kTexture)) {
      const JsonValue& texture =
          Object(object["texture"], {"sampleType", "viewDimension", "multisampled"});
      Read(texture["sampleType"], webgpu::kSampleTypes, entry.sample_type);
      Read(texture["viewDimension"], webgpu::kViewDimensions, entry.view_dimension, 1);
      Read(texture["multisampled"], entry.multisampled);
    }
    if (has("storageTexture", kStorageTexture)) {
      const JsonValue& texture =
          Object(object["storageTexture"], {"access", "format", "viewDimension"});
      Read(texture["access"], webgpu::kStorageAccesses, entry.access);
      Read(Required(texture, "format"), entry.format);
      Read(texture["viewDimension"], webgpu::kViewDimensions, entry.view_dimension, 1);
    }
    if (has("externalTexture", kExternalTexture)) Object(object["externalTexture"], {});
    if (has("accelerationStructure", kAccelerationStructure))
      Object(object["accelerationStructure"], {});
    if (kinds != 1) {
      Fail(object,
           "needs just one of buffer, sampler, texture, storageTexture and externalTexture");
    }
    return entry;
  }

  VertexBuffer Buffer(const JsonValue& value, uint32_t slot) {
    static constexpr std::string_view kStepModes[] = {"vertex", "instance"};
    const JsonValue& object = Object(value, {"arrayStride", "stepMode", "attributes"});
    VertexBuffer buffer = {.slot = slot};
    Read(Required(object, "arrayStride"), buffer.stride);
    Read(object["stepMode"], kStepModes, buffer.per_instance);
    for (const JsonValue& element : Elements(Required(object, "attributes"))) {
      const JsonValue& attribute = Object(element, {"format", "offset", "shaderLocation"});
      VertexAttribute& added = buffer.attributes.emplace_back();
      Read(Required(attribute, "format"), added.format);
      Read(Required(attribute, "offset"), added.offset);
      Read(Required(attribute, "shaderLocation"), added.location);
    }
    return buffer;
  }

  // JavaScript would pass over a misspelt member, and the check would then be of something else.
  const JsonValue& Object(const JsonValue& value, std::initializer_list<std::string_view> keys) {
    Expect(value, JsonValue::Kind::kObject, "an object", /*may_be_null=*/false);
    for (const JsonValue& member : Members(value)) {
      if (member.key != "label" && std::ranges::count(keys, member.key) == 0) {
        Fail(member, "is not a member that WebGPU has there");
      }
    }
    return value;
  }

  const JsonValue& Required(const JsonValue& object, std::string_view key) {
    if (object[key].kind == JsonValue::Kind::kNull)
      Fail(object, "needs '" + std::string(key) + "'");
    return object[key];
  }

  std::span<const JsonValue> Elements(const JsonValue& value) {
    if (!Expect(value, JsonValue::Kind::kArray, "an array")) return {};
    return value.children;
  }

  std::span<const JsonValue> Members(const JsonValue& value) {
    if (!Expect(value, JsonValue::Kind::kObject, "an object")) return {};
    return value.children;
  }

  void Read(const JsonValue& value, bool& field) {
    if (Expect(value, JsonValue::Kind::kBoolean, "true or false")) field = value.number != 0;
  }

  void Read(const JsonValue& value, std::string& field) {
    if (Expect(value, JsonValue::Kind::kString, "a string")) field = value.text;
  }

  template <std::unsigned_integral T>
  void Read(const JsonValue& value, T& field) {
    if (!Expect(value, JsonValue::Kind::kWholeNumber, "a whole number that is not negative"))
      return;
    field = static_cast<T>(value.number);
    if (field != value.number) Fail(value, "is too large");
  }

  // One of `names`, from `first` on.
  template <typename T>
  void Read(const JsonValue& value, std::span<const std::string_view> names, T& field,
            size_t first = 0) {
    if (value.kind == JsonValue::Kind::kNull) return;
    std::string choices;
    for (size_t i = first; i < names.size(); ++i) {
      if (value.text == names[i]) {
        field = static_cast<T>(i);
        return;
      }
      choices.append(i == first ? "" : ", ").append(names[i]);
    }
    Fail(value, "must be one of " + choices);
  }

  bool Expect(const JsonValue& value, JsonValue::Kind kind, std::string_view what,
              bool may_be_null = true) {
    if (value.kind != kind && !(may_be_null && value.kind == JsonValue::Kind::kNull)) {
      Fail(value, "must be " + std::string(what));
    }
    return value.kind == kind;
  }

  void Fail(const JsonValue& value, const std::string& fault) {
    if (!error_.empty()) return;
    const std::string path = root_.PathTo(value);
    error_ = (path.empty() ? "the JSON " : "'" + path + "' ") + fault;
  }

  std::string error_;
  JsonValue root_;
};

}  // namespace

LayoutOutput ReadLayoutJson(std::string_view json) {
  return GuardMemory([&] { return DictionaryReader(json).Layout(); },
                     OutOfMemoryResult<LayoutOutput>);
}

LimitsFile ReadLimitsJson(std::string_view json) {
  return GuardMemory([&] { return DictionaryReader(json).Limits(); },
                     OutOfMemoryResult<LimitsFile>);
}

}  // namespace umber
