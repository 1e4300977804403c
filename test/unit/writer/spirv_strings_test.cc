// SPDX-License-Identifier: Apache-2.0
//
// The strings of a SPIR-V module are UTF-8, and its debug information holds the whole source.

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "spirv/unified1/spirv.hpp"
#include "src/base/utf8.h"
#include "umber/generate.h"

namespace umber {
namespace {

constexpr std::string_view kEmptyKernel = "@compute @workgroup_size(1) fn main() {}";

// The string that starts at word `at` of each instruction with the opcode.
std::vector<std::string> StringsOf(const Output& output, spv::Op op, size_t at) {
  std::vector<std::string> strings;
  const std::vector<uint32_t>& words = output.spirv;
  for (size_t i = 5; i < words.size(); i += words[i] >> spv::WordCountShift) {
    if ((words[i] & spv::OpCodeMask) == op)
      strings.emplace_back(reinterpret_cast<const char*>(&words[i + at]));
  }
  return strings;
}

TEST(SpirvStrings, ALongSourceIsSplitBetweenCharacters) {
  std::string source = std::string(kEmptyKernel) + "// ";
  for (int i = 0; i < 50000; ++i) source += "€";
  const Output output = Generate(Program::Parse(source), {.debug_info = true});
  std::string joined = StringsOf(output, spv::OpSource, 4).at(0);
  for (const std::string& piece : StringsOf(output, spv::OpSourceContinued, 1)) {
    EXPECT_FALSE(IsContinuationByte(piece[0]));
    joined += piece;
  }
  EXPECT_TRUE(joined == source);
}

TEST(SpirvStrings, StrippedNamesAreNotGivenBackByTheSource) {
  const Output output =
      Generate(Program::Parse(kEmptyKernel), {.rename_all = true, .debug_info = true});
  ASSERT_TRUE(output.ok);
  EXPECT_TRUE(StringsOf(output, spv::OpSource, 4).empty());
}

TEST(SpirvStrings, APathInAnotherEncodingLosesItsOddBytes) {
  const Output output =
      Generate(Program::Parse(kEmptyKernel), {.debug_info = true, .file_name = "caf\xE9/é.wgsl"});
  EXPECT_EQ(StringsOf(output, spv::OpString, 2), std::vector<std::string>{"caf?/é.wgsl"});
}

TEST(SpirvStrings, TheEntryPointsNameMustBeUtf8) {
  const Program program = Program::Parse(kEmptyKernel);
  EXPECT_TRUE(Generate(program, {.entry_point_name = "café"}).ok);
  for (const char* name : {"caf\xE9", "\xC3", "\xED\xA0\x80"}) {
    const Output output = Generate(program, {.entry_point_name = name});
    ASSERT_FALSE(output.ok);
    EXPECT_EQ(output.diagnostics[0].code, "invalid-option");
  }
}

}  // namespace
}  // namespace umber
