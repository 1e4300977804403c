// SPDX-License-Identifier: Apache-2.0
//
// The WGSL oracles' verdicts count only if they tell the writer's text from broken text.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/harness/oracle.h"

namespace umber::test {
namespace {

using ::testing::HasSubstr;

// The verdicts on a printed shader, on one with a wrong type, and on one that only has more space.
std::vector<Verdict> JudgeThreeTexts(std::string_view name) {
  const std::unique_ptr<Oracle> oracle = MakeOracle(name);
  Shader printed = {{.entry_point = "main"}};
  oracle->Configure(printed.options);
  printed.output =
      Generate(Program::Parse("@compute @workgroup_size(1) fn main() {}"), printed.options);
  std::vector<Shader> shaders(3, printed);
  shaders[1].output.text += "const wrong: i32 = 1.5;";
  shaders[2].output.text += "  ";
  return oracle->Validate(shaders);
}

TEST(WgslOracle, WantsValidTextThatPrintsTheSameAgain) {
  const std::vector<Verdict> verdicts = JudgeThreeTexts("wgsl");
  EXPECT_TRUE(verdicts[0].passed()) << verdicts[0].reason;
  EXPECT_THAT(verdicts[1].reason, HasSubstr("invalid WGSL"));
  EXPECT_THAT(verdicts[2].reason, HasSubstr("changes it"));
}

TEST(WgslOracle, AsksTint) {
  const std::vector<Verdict> verdicts = JudgeThreeTexts("wgsl-tint");
  if (verdicts[0].skipped()) GTEST_SKIP() << verdicts[0].reason;
  EXPECT_TRUE(verdicts[0].passed()) << verdicts[0].reason;
  EXPECT_THAT(verdicts[1].reason, HasSubstr("Tint refuses it"));
  EXPECT_TRUE(verdicts[2].passed()) << verdicts[2].reason;
}

}  // namespace
}  // namespace umber::test
