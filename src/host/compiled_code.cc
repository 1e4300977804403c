// SPDX-License-Identifier: Apache-2.0

#include "src/host/compiled_code.h"

#include "absl/strings/str_cat.h"
#include "src/host/runtime_files.h"
#include "src/schema/enumerator_names.h"

namespace umber::host {
namespace {

template <typename Enum>
std::string EnumeratorOf(Enum value) {
  return "k" + CamelCase(kEnumeratorNames<Enum>[static_cast<size_t>(value)]);
}

std::string PointInitializer(BindingPoint point) {
  return absl::StrCat("{", point.group, ", ", point.binding, "}");
}

void WriteBytes(const Output& output, Code& code) {
  if (output.spirv.empty()) {
    return code.Line("  static constexpr char kCode[] =\n    {};",
                     CharArrayInitializer(output.text));
  }
  code.Add("  static constexpr std::uint32_t kCode[] = {");
  for (size_t i = 0; i < output.spirv.size(); ++i) {
    code.Add(absl::StrCat(i % 8 == 0 ? "\n      0x" : " 0x",
                          absl::Hex(output.spirv[i], absl::kZeroPad8), ","));
  }
  code.Line("\n  };");
}

}  // namespace

void WriteCompiledCodeTypes(Code& code) {
  const auto enumerators = [](const auto& names) {
    std::string list;
    for (const std::string_view name : names) absl::StrAppend(&list, "  k", CamelCase(name), ",\n");
    return list;
  };
  code.Line(
      "#ifndef UMBER_HOST_SLOT_KINDS\n#define UMBER_HOST_SLOT_KINDS\nnamespace umber_host {\n"
      "enum class SlotKind : int {\n{}};\nenum class HiddenKind : int {\n{}};\n"
      "}  // namespace umber_host\n#endif  // UMBER_HOST_SLOT_KINDS\n\n{}",
      enumerators(kEnumeratorNames<SlotKind>), enumerators(kEnumeratorNames<HiddenKind>),
      embedded::kSlotsH);
}

void WriteCompiledCode(const Output& output, Code& code) {
  code.Line("  static constexpr std::array<umber_host::Slot, {}> kSlots = {{", output.slots.size());
  for (const Slot& slot : output.slots) {
    code.Line("      {umber_host::SlotKind::{}, {}, {}, {}, {}, {}},", EnumeratorOf(slot.kind),
              PointInitializer(slot.source), PointInitializer(slot.target),
              StringLiteral(slot.name), slot.sampler ? "true" : "false",
              PointInitializer(slot.sampler.value_or(BindingPoint())));
  }
  code.Line("  }};\n  static constexpr std::array<umber_host::HiddenValue, {}> kHiddenValues = {{",
            output.hidden_values.size());
  for (const HiddenValue& value : output.hidden_values) {
    code.Line("      {umber_host::HiddenKind::{}, {}, {}},", EnumeratorOf(value.kind), value.offset,
              PointInitializer(value.resource));
  }
  code.Line("  }};\n  static constexpr std::array<const char*, {}> kCompilerFlags = {{",
            output.compiler_flags.size());
  for (const std::string& flag : output.compiler_flags) code.Line("      {},", StringLiteral(flag));
  code.Line(
      "  }};\n"
      "  static constexpr std::uint32_t kImmediateSize = {};\n"
      "  static constexpr std::uint64_t kWorkgroupMemorySize = {};\n"
      "  static constexpr std::array<std::uint32_t, 2> kCodeVersion = {{}, {}};\n"
      "  static constexpr const char* kCodeEntryPoint = {};",
      output.immediate_size, output.workgroup_memory_size, output.version.major,
      output.version.minor, StringLiteral(output.entry_point));
  WriteBytes(output, code);
}

}  // namespace umber::host
