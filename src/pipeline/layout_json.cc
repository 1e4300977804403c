// SPDX-License-Identifier: Apache-2.0
//
// A layout as the dictionaries of WebGPU's JavaScript API.

#include <algorithm>

#include "src/base/json_writer.h"
#include "src/base/out_of_memory.h"
#include "src/pipeline/layout.h"
#include "src/schema/layout_names.h"

namespace umber {
namespace {

void PrintEntry(const BindingLayout& entry, JsonWriter& json) {
  using webgpu::Spell;
  json.BeginObject().Member("binding", entry.binding).Member("visibility", entry.visibility);
  if (entry.binding_array_size) json.Member("bindingArraySize", *entry.binding_array_size);
  const std::string_view type = Spell(webgpu::kBindingTypes, entry.kind);
  const std::string_view dimension = Spell(webgpu::kViewDimensions, entry.view_dimension);
  if (pipeline::IsBuffer(entry.kind)) {
    json.Key("buffer").BeginObject().Member("type", type);
    json.Member("hasDynamicOffset", entry.has_dynamic_offset);
    json.Member("minBindingSize", entry.min_binding_size);
  } else if (pipeline::IsSampler(entry.kind)) {
    json.Key("sampler").BeginObject().Member("type", type);
  } else if (entry.kind == BindingLayout::Kind::kTexture) {
    json.Key("texture").BeginObject();
    json.Member("sampleType", Spell(webgpu::kSampleTypes, entry.sample_type));
    json.Member("viewDimension", dimension).Member("multisampled", entry.multisampled);
  } else if (entry.kind == BindingLayout::Kind::kStorageTexture) {
    json.Key("storageTexture").BeginObject();
    json.Member("access", Spell(webgpu::kStorageAccesses, entry.access));
    json.Member("format", entry.format).Member("viewDimension", dimension);
  } else if (entry.kind == BindingLayout::Kind::kAccelerationStructure) {
    json.Key("accelerationStructure").BeginObject();
  } else {
    json.Key("externalTexture").BeginObject();
  }
  json.EndObject().EndObject();
}

// A buffer's slot is its index, so an unused one is null.
void PrintVertexBuffers(std::vector<VertexBuffer> buffers, JsonWriter& json) {
  std::ranges::sort(buffers, {}, &VertexBuffer::slot);
  json.BeginArray();
  uint32_t slot = 0;
  for (const VertexBuffer& buffer : buffers) {
    for (; slot < std::min(buffer.slot, pipeline::kMostVertexBuffers); ++slot) json.Null();
    ++slot;
    json.BeginObject().Member("arrayStride", buffer.stride);
    json.Member("stepMode", std::string_view(buffer.per_instance ? "instance" : "vertex"));
    json.Key("attributes").BeginArray();
    for (const VertexAttribute& attribute : buffer.attributes) {
      json.BeginObject().Member("format", attribute.format).Member("offset", attribute.offset);
      json.Member("shaderLocation", attribute.location).EndObject();
    }
    json.EndArray().EndObject();
  }
  json.EndArray();
}

}  // namespace

std::string FormatLayoutJson(const PipelineLayout& layout) {
  return GuardMemory([&] {
    JsonWriter json;
    json.BeginObject().Key("bindGroupLayouts").BeginArray();
    for (const BindGroupLayout& group : layout.bind_group_layouts) {
      json.BeginObject().Key("entries").BeginArray();
      for (const BindingLayout& entry : group.entries) PrintEntry(entry, json);
      json.EndArray().EndObject();
    }
    json.EndArray().Member("immediateSize", layout.immediate_size).Key("vertexBuffers");
    if (layout.has_vertex_buffers) {
      PrintVertexBuffers(layout.vertex_buffers, json);
    } else {
      json.Null();
    }
    json.Key("requiredFeatures").BeginArray();
    for (const std::string& feature : layout.required_features) json.Value(feature);
    json.EndArray().Key("requiredLimits").BeginObject();
    for (const Limit& limit : layout.required_limits) json.Member(limit.name, limit.value);
    return json.EndObject().EndObject().Take();
  });
}

}  // namespace umber
