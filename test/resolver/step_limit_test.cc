// SPDX-License-Identifier: Apache-2.0
#include <gtest/gtest.h>

#include <string>

#include "umber/program.h"

namespace umber {
namespace {

// Each return takes a step for each of the 255 parameters.
Program ParseReturns(int count) {
  std::string source = "fn f(";
  for (int i = 0; i < 254; ++i) source += "p" + std::to_string(i) + ": ptr<function, u32>,";
  source += "c: bool) { workgroupBarrier();";
  for (int i = 0; i < count; ++i) source += "if c { return; }";
  return Program::Parse(source + "}");
}

TEST(StepLimit, EndsAnAnalysisThatIsJustTooLong) {
  EXPECT_TRUE(ParseReturns(263'000).ok());
  const Program program = ParseReturns(264'000);
  ASSERT_EQ(program.diagnostics().size(), 1U);
  EXPECT_EQ(program.diagnostics()[0].code, std::string("analysis-limit"));
}

}  // namespace
}  // namespace umber
