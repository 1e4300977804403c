// SPDX-License-Identifier: Apache-2.0
//
// The SPIR-V oracles' verdicts count only if they tell a good module from a broken one.
#include <gtest/gtest.h>

#include "test/harness/oracle.h"

namespace umber::test {
namespace {

class SpirvOracleTest : public testing::TestWithParam<const char*> {};

TEST_P(SpirvOracleTest, BlamesOnlyTheBrokenModuleOfABatch) {
  const Shader good = {{}, Generate(Program::Parse("@compute @workgroup_size(1) fn main() {}"))};
  ASSERT_TRUE(good.output.ok);
  std::vector<Shader> shaders(3, good);
  shaders[1].output.spirv.pop_back();  // Its OpFunctionEnd.

  const std::vector<Verdict> verdicts = MakeOracle(GetParam())->Validate(shaders);
  if (verdicts[0].skipped()) GTEST_SKIP() << verdicts[0].reason;
  EXPECT_TRUE(verdicts[0].passed()) << verdicts[0].reason;
  EXPECT_TRUE(verdicts[1].failed());
  EXPECT_TRUE(verdicts[2].passed()) << verdicts[2].reason;
}

INSTANTIATE_TEST_SUITE_P(Validators, SpirvOracleTest, testing::Values("spirv", "spirv-strict"));

}  // namespace
}  // namespace umber::test
