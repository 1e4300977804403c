// SPDX-License-Identifier: Apache-2.0
//
// No C++ type here is aligned to more than its scalars, so explicit padding alone sets each offset.

#include "src/host/structs.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace umber::host {
namespace {

using TypeKind = TypeInfo::Kind;

const char* CppScalar(TypeKind kind) {
  switch (kind) {
    case TypeKind::kI32: return "std::int32_t";
    case TypeKind::kU32: return "std::uint32_t";
    case TypeKind::kF32: return "float";
    case TypeKind::kF16: return "umber_host::Half";
    default: return "";
  }
}

std::string CppArray(const std::string& element, uint64_t count) {
  return element.empty() ? "" : absl::StrCat("std::array<", element, ", ", count, ">");
}

// Only a vec3 is smaller than its stride: as a column or an element, it has a fourth component.
std::string CppSequence(const Reflection& reflection, const TypeInfo& type,
                        const std::vector<std::string>& names) {
  const TypeInfo& element = reflection.types[*type.element];
  const bool padded = element.kind == TypeKind::kVector && element.count == 3;
  return CppArray(padded ? CppArray(names[*element.element], 4) : names[*type.element],
                  std::max(type.count, 1U));
}

bool IsShareableStruct(const TypeInfo& type, const std::vector<std::string>& names) {
  const auto shareable = [&](const TypeInfo::Member& member) {
    return !names[member.type].empty();
  };
  return !type.name.starts_with("__") && std::ranges::all_of(type.members, shareable);
}

void WriteStruct(const HostModule& module, const TypeInfo& type, const std::string& name,
                 Code& code) {
  const TypeInfo& last = module.reflection.types[type.members.back().type];
  const bool has_tail = last.kind == TypeKind::kArray && last.count == 0;
  NameScope scope = {name, "TailElement", "kTailOffset", "SizeFor"};
  std::vector<std::string> members;
  for (const TypeInfo::Member& member : type.members) members.push_back(scope.Claim(member.name));

  code.Line("struct {} {", name);
  for (size_t i = 0; i < members.size() && !code.full(); ++i) {
    const TypeInfo::Member& member = type.members[i];
    code.Line("  {} {} = {};", module.cpp_types[member.type], members[i], "{}");
    const uint64_t end = member.offset + module.reflection.types[member.type].size;
    const uint64_t next = i + 1 < members.size() ? type.members[i + 1].offset : type.size;
    if (next == end) continue;
    code.Line("  umber_host::Padding<{}> {} = {};", next - end,
              scope.Claim(absl::StrCat("padding", end)), "{}");
  }
  if (has_tail) {
    code.Line(
        "\n  // The last member holds the first of a run-time number of elements.\n"
        "  using TailElement = decltype({})::value_type;\n"
        "  static constexpr std::size_t kTailOffset = {};\n"
        "  static constexpr std::size_t SizeFor(std::size_t count) {\n"
        "    return umber_host::BufferSize({}, kTailOffset + count * sizeof(TailElement));\n"
        "  }",
        members.back(), type.members.back().offset, type.size);
  }
  code.Line("};\nstatic_assert(sizeof({}) == {});", name, type.size);
  for (size_t i = 0; i < members.size() && !code.full(); ++i) {
    code.Line("static_assert(offsetof({}, {}) == {});", name, members[i], type.members[i].offset);
  }
  code.Line("");
}

}  // namespace

std::vector<std::string> NameCppTypes(const Reflection& reflection, const std::string& space) {
  NameScope scope = {"std",     "umber_host", "runtime",      "kernels",
                     "Kernels", "KernelInfo", "kKernelNames", "kParameters"};
  std::vector<std::string> names;
  size_t bytes = 0;
  for (const TypeInfo& type : reflection.types) {
    std::string name;
    if (type.kind == TypeKind::kStruct) {
      if (IsShareableStruct(type, names)) name = "::" + space + "::" + scope.Claim(type.name);
    } else if (type.kind == TypeKind::kAtomic) {
      name = names[*type.element];
    } else if (type.kind == TypeKind::kBuffer) {
      if (type.size != 0) name = CppArray("std::uint8_t", type.size);
    } else if (type.stride != 0) {
      name = CppSequence(reflection, type, names);
    } else {
      name = CppScalar(type.kind);
    }
    if ((bytes += name.size()) > limits::kOutputBytes) break;
    names.push_back(std::move(name));
  }
  return names;
}

void WriteStructs(const HostModule& module, Code& code) {
  for (size_t i = 0; i < module.cpp_types.size(); ++i) {
    const TypeInfo& type = module.reflection.types[i];
    const std::string& name = module.cpp_types[i];
    if (type.kind != TypeKind::kStruct || name.empty()) continue;
    WriteStruct(module, type, name.substr(name.rfind(':') + 1), code);
  }
}

void WriteVertexLayout(const EntryPointInfo& entry, Code& code) {
  NameScope scope = {"Vertex"};
  Code table;
  uint32_t count = 0;
  uint32_t offset = 0;
  code.Line("  struct Vertex {");
  for (const InterfaceInfo& input : entry.inputs) {
    if (!input.location) continue;
    // Attributes start at multiples of four bytes, and there is no float16x3.
    const bool is_half = input.scalar == TypeKind::kF16;
    const uint32_t components = is_half ? (input.components + 1) / 2 * 2 : input.components;
    const std::string scalar = CppScalar(input.scalar);
    const std::string name = scope.Claim(input.name);
    code.Line("    {} {} = {};", components == 1 ? scalar : CppArray(scalar, components), name,
              "{}");
    const char* format = is_half                          ? "float16"
                         : input.scalar == TypeKind::kF32 ? "float32"
                         : input.scalar == TypeKind::kI32 ? "sint32"
                                                          : "uint32";
    table.Line("      {{}, \"{}{}\", offsetof(Vertex, {})},", *input.location, format,
               components == 1 ? "" : absl::StrCat("x", components), name);
    offset += components * (is_half ? 2 : 4);
    ++count;
  }
  code.Line("  };");
  if (count != 0) code.Line("  static_assert(sizeof(Vertex) == {});", offset);
  code.Line("  static constexpr std::array<umber_host::VertexAttribute, {}> kVertexAttributes = {{",
            count);
  code.Add(table.Take());
  code.Line("  }};");
}

}  // namespace umber::host
