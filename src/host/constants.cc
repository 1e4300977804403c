// SPDX-License-Identifier: Apache-2.0

#include "src/host/constants.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "src/host/runtime/types.h"

namespace umber::host {
namespace {

using Kind = TypeInfo::Kind;

// The limit on a type's depth bounds the recursion.
class ConstantWriter {
 public:
  ConstantWriter(const HostModule& module, const ConstantInfo& constant)
      : reflection_(module.reflection),
        names_(module.cpp_types.names),
        scalars_(constant.scalars) {}

  // Booleans and abstract numbers have no layout, so any C++ type that holds them will do.
  std::string TypeOf(uint32_t index) const {
    if (!names_[index].empty()) return names_[index];
    const TypeInfo& type = reflection_.types[index];
    switch (type.kind) {
      case Kind::kBool: return "bool";
      case Kind::kAbstractInt: return "std::int64_t";
      case Kind::kAbstractFloat: return "double";
      default: return type.element ? CppArray(TypeOf(*type.element), type.count) : "";
    }
  }

  // Uses up the scalars of one value of the type.
  void AppendValue(uint32_t index, std::string& text) {
    const TypeInfo& type = reflection_.types[index];
    if (type.kind == Kind::kStruct) {
      text += '{';
      for (size_t i = 0; i < type.members.size(); ++i) {
        if (i != 0) text += ", ";
        AppendValue(type.members[i].type, text);
        if (PaddingAfter(reflection_, type, i) != 0) text += ", {}";
      }
      text += '}';
    } else if (type.element) {
      text += "{{";
      for (uint32_t i = 0; i < type.count; ++i) {
        if (i != 0) text += i % 8 == 0 ? ",\n    " : ", ";
        AppendValue(*type.element, text);
      }
      text += "}}";
    } else {
      text += LiteralOf(type.kind, scalars_[next_++]);
    }
  }

 private:
  static std::string LiteralOf(Kind kind, const std::string& wgsl) {
    if (kind == Kind::kF32) return wgsl + "f";
    if (kind == Kind::kU32 || kind == Kind::kU64) return wgsl + "u";
    // Its digits alone fit no signed type.
    if (wgsl == "-9223372036854775808") return "INT64_MIN";
    float value = 0;
    if (kind != Kind::kF16 || !absl::SimpleAtof(wgsl, &value)) return wgsl;
    return absl::StrCat("umber_host::Half::FromBits(0x", absl::Hex(umber_host::Half(value).bits),
                        ")");
  }

  const Reflection& reflection_;
  const std::vector<std::string>& names_;
  const std::vector<std::string>& scalars_;
  size_t next_ = 0;
};

}  // namespace

void WriteConstants(const HostModule& module, Code& code) {
  if (module.reflection.constants.empty()) return;
  NameScope scope;
  code.Line("namespace {} {", module.cpp_types.constants_space);
  for (const ConstantInfo& constant : module.reflection.constants) {
    if (code.full()) return;
    ConstantWriter writer(module, constant);
    const std::string type = writer.TypeOf(constant.type);
    if (type.empty() || constant.scalars.empty()) continue;
    std::string value;
    writer.AppendValue(constant.type, value);
    code.Line("inline constexpr {} {} = {};", type, scope.Claim(constant.name), value);
  }
  code.Line("}  // namespace {}\n", module.cpp_types.constants_space);
}

}  // namespace umber::host
