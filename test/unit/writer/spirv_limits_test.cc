// SPDX-License-Identifier: Apache-2.0
//
// Valid WGSL at SPIR-V's universal limits gives a valid module, or a diagnostic.
#include <gtest/gtest.h>

#include <string>

#include "umber/generate.h"
#include "umber/spirv_tools.h"

namespace umber {
namespace {

Output Compile(const std::string& declarations, const std::string& body,
               const Options& options = {}) {
  const std::string source = declarations + "@compute @workgroup_size(1) fn main() {" + body + "}";
  return Generate(Program::Parse(source), options);
}

TEST(SpirvLimits, TheDeepestPlaceInABufferTakesTwoAccessChains) {
  std::string type = "mat2x2f";
  std::string place = "deep[0][0]";
  std::string aliases;
  for (int depth = 3; depth <= 255; ++depth) {
    const std::string name = "A" + std::to_string(depth);
    aliases.append("alias ").append(name).append(" = array<").append(type).append(", 1>;");
    type = name;
    place += "[0]";
  }
  const Output output =
      Compile(aliases + "@group(0) @binding(0) var<storage, read_write> deep: " + type + ";",
              place + " = 1;");
  ASSERT_TRUE(output.ok);
  EXPECT_TRUE(ValidateSpirv(output.spirv).ok);
}

TEST(SpirvLimits, TooManyModuleVariablesAreRefused) {
  std::string declarations;
  std::string body;
  for (int i = 0; i < 32768; ++i) {
    const std::string name = "v" + std::to_string(i);
    declarations.append("var<private> ").append(name).append(": u32;");
    body.append(name).append(" = 1;");
  }
  const Output output = Compile(declarations, body);
  ASSERT_EQ(output.diagnostics.size(), 1U);
  EXPECT_EQ(output.diagnostics[0].message,
            "in SPIR-V, this needs more than 32767 module variables");
}

TEST(SpirvLimits, TheLongestEntryPointNameIsValid) {
  Options options;
  options.entry_point_name = std::string(65535, 'a');
  const Output longest = Compile("", "", options);
  ASSERT_TRUE(longest.ok);
  EXPECT_TRUE(ValidateSpirv(longest.spirv).ok);

  options.entry_point_name += 'a';
  const Output too_long = Compile("", "", options);
  ASSERT_EQ(too_long.diagnostics.size(), 1U);
  EXPECT_EQ(too_long.diagnostics[0].code, "invalid-option");
}

}  // namespace
}  // namespace umber
