// SPDX-License-Identifier: Apache-2.0
//
// No C++ type here is aligned to more than its scalars, so explicit padding alone sets each offset.

#include "src/host/structs.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "src/base/stable_hash.h"

namespace umber::host {
namespace {

using TypeKind = TypeInfo::Kind;

// What a struct that ends in a run-time array has beside its members.
const char* const kTailNames[] = {"TailElement", "kTailOffset", "SizeFor"};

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

bool HasTail(const Reflection& reflection, const TypeInfo& type) {
  const TypeInfo& last = reflection.types[type.members.back().type];
  return last.kind == TypeKind::kArray && last.count == 0;
}

// C++ lets no static member or member type have the name of its struct.
std::string ClaimStructName(const Reflection& reflection, const TypeInfo& type, NameScope& scope) {
  const bool clashes = HasTail(reflection, type) && std::ranges::count(kTailNames, type.name) != 0;
  return scope.Claim(clashes ? type.name + "_" : type.name);
}

// Tells apart the structs of one name that different modules declare.
uint64_t Fingerprint(const TypeInfo& type, const std::vector<std::string>& names) {
  uint64_t hash = StableHash(absl::StrCat(type.name, " ", type.size));
  for (const TypeInfo::Member& member : type.members) {
    hash = StableHash(absl::StrCat(" ", member.name, " ", member.offset, " "), hash);
    hash = StableHash(names[member.type], hash);
  }
  return hash;
}

void WriteStruct(const Reflection& reflection, const std::vector<std::string>& names,
                 const TypeInfo& type, const std::string& name, Code& code) {
  NameScope scope = {name, kTailNames[0], kTailNames[1], kTailNames[2]};
  std::vector<std::string> members;
  for (const TypeInfo::Member& member : type.members) members.push_back(scope.Claim(member.name));

  code.Line("struct {} {", name);
  for (size_t i = 0; i < members.size() && !code.full(); ++i) {
    code.Line("  {} {} = {};", names[type.members[i].type], members[i], "{}");
    if (const uint64_t padding = PaddingAfter(reflection, type, i)) {
      const uint64_t end = type.members[i].offset + reflection.types[type.members[i].type].size;
      code.Line("  umber_host::Padding<{}> {} = {};", padding,
                scope.Claim(absl::StrCat("padding", end)), "{}");
    }
  }
  if (HasTail(reflection, type)) {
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
}

// Each has a guard of its own, since the header of another module may have defined it.
void WriteSharedStructs(const Reflection& reflection, const CppTypes& types, Code& code) {
  for (const CppStruct& named : types.structs) {
    code.Line("#ifndef UMBER_{}_{}\n#define UMBER_{}_{}\nnamespace {} {\ninline namespace {} {",
              types.shared_space, named.layout, types.shared_space, named.layout,
              types.shared_space, named.layout);
    WriteStruct(reflection, types.names, reflection.types[named.type], named.shared_name, code);
    code.Line("}  // namespace {}\n}  // namespace {}\n#endif\n", named.layout, types.shared_space);
  }
}

}  // namespace

const char* CppScalar(TypeKind kind) {
  switch (kind) {
    case TypeKind::kI32: return "std::int32_t";
    case TypeKind::kU32: return "std::uint32_t";
    case TypeKind::kF32: return "float";
    case TypeKind::kI64: return "std::int64_t";
    case TypeKind::kU64: return "std::uint64_t";
    case TypeKind::kF64: return "double";
    case TypeKind::kF16: return "umber_host::Half";
    default: return "";
  }
}

std::string CppArray(const std::string& element, uint64_t count) {
  return element.empty() ? "" : absl::StrCat("std::array<", element, ", ", count, ">");
}

uint64_t PaddingAfter(const Reflection& reflection, const TypeInfo& type, size_t member) {
  const uint64_t next =
      member + 1 < type.members.size() ? type.members[member + 1].offset : type.size;
  return next - type.members[member].offset - reflection.types[type.members[member].type].size;
}

CppTypes NameCppTypes(const Reflection& reflection, const std::string& space,
                      const std::string& shared) {
  NameScope scope = {"std",     "umber_host", "runtime",      "kernels",
                     "Kernels", "KernelInfo", "kKernelNames", "kParameters"};
  CppTypes result;
  if (!shared.empty()) result.shared_space = AsciiName(shared) + "_structs";
  std::vector<std::string>& names = result.names;
  size_t bytes = 0;
  for (const TypeInfo& type : reflection.types) {
    std::string name;
    if (type.kind == TypeKind::kStruct && IsShareableStruct(type, names)) {
      CppStruct& named = result.structs.emplace_back();
      named.type = static_cast<uint32_t>(names.size());
      named.name = ClaimStructName(reflection, type, scope);
      name = "::" + space + "::" + named.name;
      if (!shared.empty()) {
        // The other names of this module must have no say in it.
        NameScope alone = {"std", "umber_host"};
        named.shared_name = ClaimStructName(reflection, type, alone);
        named.layout =
            absl::StrCat("layout_", absl::Hex(Fingerprint(type, names), absl::kZeroPad16));
        name = absl::StrCat("::", result.shared_space, "::", named.layout, "::", named.shared_name);
      }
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
  result.constants_space = scope.Claim("constants");
  return result;
}

void WriteStructs(const Reflection& reflection, const CppTypes& types, const std::string& space,
                  Code& code) {
  if (types.structs.empty()) return;
  const bool shares = !types.shared_space.empty();
  if (shares) WriteSharedStructs(reflection, types, code);
  code.Line("namespace {} {\n", space);
  for (const CppStruct& named : types.structs) {
    if (shares) {
      code.Line("using {} = {};", named.name, types.names[named.type]);
    } else {
      WriteStruct(reflection, types.names, reflection.types[named.type], named.name, code);
    }
    code.Line("");
  }
  code.Line("}  // namespace {}\n", space);
}

}  // namespace umber::host
