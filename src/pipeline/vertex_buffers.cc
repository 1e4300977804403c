// SPDX-License-Identifier: Apache-2.0
//
// The buffers that a vertex stage's inputs come from.

#include <algorithm>

#include "src/pipeline/layout.h"
#include "src/transform/entry_point/vertex_format.h"

namespace umber::pipeline {
namespace {

using transform::VertexFormat;
using Scalar = TypeInfo::Kind;

// A format of any width serves, and any that gives floats serves both f16 and f32.
Scalar BaseTypeOf(Scalar scalar) { return scalar == Scalar::kF16 ? Scalar::kF32 : scalar; }

Scalar BaseTypeOf(const VertexFormat& format) {
  if (format.encoding == VertexFormat::Encoding::kUint) return Scalar::kU32;
  return format.encoding == VertexFormat::Encoding::kSint ? Scalar::kI32 : Scalar::kF32;
}

std::string FormatFor(Scalar scalar, uint32_t components) {
  std::string format = scalar == Scalar::kU32   ? "uint32"
                       : scalar == Scalar::kI32 ? "sint32"
                                                : "float32";
  if (scalar == Scalar::kF16) {
    format = "float16";
    if (components == 3) components = 4;  // There is no float16x3.
  }
  return components == 1 ? format : format + 'x' + std::to_string(components);
}

// Why WebGPU would refuse the attribute, or nothing.
std::string_view FaultOfAttribute(const VertexAttribute& attribute, uint32_t stride) {
  const std::optional<VertexFormat> format = VertexFormat::Named(attribute.format);
  if (!format) return "has an unknown format";
  if (attribute.offset % std::min(format->bytes(), 4U) != 0) return "has a misaligned offset";
  if (stride != 0 && uint64_t{attribute.offset} + format->bytes() > stride) {
    return "ends past its buffer's arrayStride";
  }
  return {};
}

}  // namespace

void SetDefaultVertexBuffers(Shaders shaders, PipelineLayout& layout) {
  layout.vertex_buffers.clear();
  layout.has_vertex_buffers = false;
  std::map<uint32_t, std::pair<Scalar, uint32_t>> widest;
  for (const Shader& shader : shaders) {
    for (const StageValue& input : shader.inputs) {
      if (shader.stage() != Stage::kVertex || !input.location) continue;
      auto& [scalar, components] =
          widest.try_emplace(*input.location, input.scalar, 0).first->second;
      if (BaseTypeOf(scalar) != BaseTypeOf(input.scalar)) return;
      if (scalar != input.scalar) scalar = Scalar::kF32;
      components = std::max(components, input.components);
    }
  }
  layout.has_vertex_buffers = true;
  if (widest.empty()) return;
  VertexBuffer& buffer = layout.vertex_buffers.emplace_back();
  for (const auto& [location, type] : widest) {
    buffer.attributes.push_back({location, buffer.stride, FormatFor(type.first, type.second)});
    buffer.stride += std::max(VertexFormat::Named(buffer.attributes.back().format)->bytes(), 4U);
  }
}

void CheckVertexBuffers(Shaders shaders, const PipelineLayout& layout, Findings& findings) {
  std::map<uint32_t, const VertexAttribute*> attributes;
  std::vector<bool> slots(kMostVertexBuffers);
  for (const VertexBuffer& buffer : layout.vertex_buffers) {
    if (buffer.slot >= slots.size() || slots[buffer.slot]) {
      findings.Error({}, "invalid-layout", "vertex buffer {} needs a slot of its own below {}",
                     buffer.slot, slots.size());
      continue;
    }
    slots[buffer.slot] = true;
    if (buffer.stride % 4 != 0) {
      findings.Error({}, "invalid-layout",
                     "the arrayStride of vertex buffer {}, {}, is not a multiple of 4", buffer.slot,
                     buffer.stride);
    }
    for (const VertexAttribute& attribute : buffer.attributes) {
      const bool is_new = attributes.try_emplace(attribute.location, &attribute).second;
      const std::string_view fault =
          is_new ? FaultOfAttribute(attribute, buffer.stride) : "is repeated";
      if (fault.empty()) continue;
      findings.Error({}, "invalid-layout", "the layout's vertex attribute at location {} {}",
                     attribute.location, fault);
    }
  }

  for (const Shader& shader : shaders) {
    for (const StageValue& input : shader.inputs) {
      if (shader.stage() != Stage::kVertex || !input.location) continue;
      const auto found = attributes.find(*input.location);
      if (found == attributes.end()) {
        findings.Error(input.place, "vertex-attribute", "no vertex buffer supplies location {}",
                       *input.location);
      } else if (const auto format = VertexFormat::Named(found->second->format);
                 format && BaseTypeOf(*format) != BaseTypeOf(input.scalar)) {
        findings.Error(input.place, "vertex-attribute",
                       "the vertex format '{}' cannot be read as '{}'", found->second->format,
                       input.type_name);
      }
    }
  }
}

}  // namespace umber::pipeline
