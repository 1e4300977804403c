// SPDX-License-Identifier: Apache-2.0

#include "src/host/vertex_layout.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"

namespace umber::host {
namespace {

// WebGPU's default maxVertexBufferArrayStride.
constexpr uint64_t kLongestStride = 2048;

// `exact` keeps the size that the input has in a struct. Otherwise it fills whole words.
VertexLayout::Attribute AttributeOf(const InterfaceInfo& input, uint64_t offset, bool exact) {
  using Kind = TypeInfo::Kind;
  const bool is_half = input.scalar == Kind::kF16;
  // There is no float16x3, so a fourth component is read and ignored.
  const bool rounds = is_half && (!exact || input.components == 3);
  const uint32_t read = rounds ? (input.components + 1) / 2 * 2 : input.components;
  const uint32_t held = exact ? input.components : read;
  const char* format = is_half                      ? "float16"
                       : input.scalar == Kind::kF32 ? "float32"
                       : input.scalar == Kind::kI32 ? "sint32"
                                                    : "uint32";
  const std::string scalar = CppScalar(input.scalar);
  return {&input, offset, uint64_t{held} * (is_half ? 2 : 4),
          read == 1 ? format : absl::StrCat(format, "x", read),
          held == 1 ? scalar : CppArray(scalar, held)};
}

// A bit-field with no name takes no initializer, so `Vertex` is filled with its attributes alone.
void WriteVertexPadding(uint64_t bytes, Code& code) {
  if (bytes == 0) return;
  code.Add("    std::uint16_t : 16");
  for (uint64_t i = 2; i < bytes; i += 2) code.Add(", : 16");
  code.Line(";");
}

void WriteAttributes(const std::string& name, std::span<const VertexLayout::Attribute> attributes,
                     uint64_t start, Code& code) {
  code.Line("  static constexpr std::array<umber_host::VertexAttribute, {}> {} = {{",
            attributes.size(), name);
  for (const VertexLayout::Attribute& attribute : attributes) {
    code.Line("      {{}, \"{}\", {}},", *attribute.input->location, attribute.format,
              attribute.offset - start);
  }
  code.Line("  }};");
}

}  // namespace

VertexLayout LayOutVertex(const HostModule& module, const EntryPointInfo& entry) {
  const Reflection& reflection = module.reflection;
  VertexLayout layout;
  std::span<const InterfaceInfo> rest = entry.inputs;
  for (const FunctionInfo::Parameter& parameter : reflection.functions[entry.function].parameters) {
    const TypeInfo& type = reflection.types[parameter.type];
    const std::span<const InterfaceInfo> inputs =
        rest.first(std::max<size_t>(type.members.size(), 1));
    rest = rest.subspan(inputs.size());
    const bool exact = !type.members.empty() && type.size % 4 == 0 && type.size <= kLongestStride;
    const uint64_t start = layout.stride;
    const size_t first = layout.attributes.size();
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (!inputs[i].location) continue;
      const uint64_t offset = exact ? start + type.members[i].offset : layout.stride;
      layout.attributes.push_back(AttributeOf(inputs[i], offset, exact));
      layout.stride = exact ? start + type.size : offset + layout.attributes.back().size;
    }
    const size_t count = layout.attributes.size() - first;
    if (exact && count != 0) layout.structs.push_back({parameter.type, start, first, count});
  }
  return layout;
}

void WriteVertexLayout(const HostModule& module, const EntryPointInfo& entry, Code& code) {
  const VertexLayout layout = LayOutVertex(module, entry);
  NameScope members = {"Vertex"};
  Code asserts;
  uint64_t end = 0;
  code.Line("  struct Vertex {");
  for (const VertexLayout::Attribute& attribute : layout.attributes) {
    const std::string name = members.Claim(attribute.input->name);
    WriteVertexPadding(attribute.offset - end, code);
    code.Line("    {} {} = {};", attribute.cpp_type, name, "{}");
    asserts.Line("  static_assert(offsetof(Vertex, {}) == {});", name, attribute.offset);
    end = attribute.offset + attribute.size;
  }
  WriteVertexPadding(layout.stride - end, code);
  code.Line("  };");
  if (layout.stride != 0) code.Line("  static_assert(sizeof(Vertex) == {});", layout.stride);
  code.Add(asserts.Take());

  NameScope tables;
  WriteAttributes(tables.Claim("kVertexAttributes"), layout.attributes, 0, code);
  for (const VertexLayout::Struct& part : layout.structs) {
    const std::string& name = module.reflection.types[part.type].name;
    WriteAttributes(tables.Claim("kAttributesOf" + CamelCase(name)),
                    std::span(layout.attributes).subspan(part.first, part.count), part.offset,
                    code);
  }
}

}  // namespace umber::host
