// SPDX-License-Identifier: Apache-2.0
#include <gtest/gtest.h>

#include <string>

#include "umber/generate.h"
#include "umber/program.h"

namespace umber {
namespace {

// Each return takes a step for each of the 255 parameters.
Program ParseReturns(int count, const std::string& before = "") {
  std::string source = before + "fn f(";
  for (int i = 0; i < 254; ++i) source += "p" + std::to_string(i) + ": ptr<function, u32>,";
  source += "c: bool) { if c { workgroupBarrier(); }";
  for (int i = 0; i < count; ++i) source += "if c { return; }";
  return Program::Parse(source + "}");
}

TEST(StepLimit, EndsAnAnalysisThatIsJustTooLong) {
  EXPECT_TRUE(ParseReturns(263'000).ok());
  const Program program = ParseReturns(264'000);
  ASSERT_EQ(program.diagnostics().size(), 1U);
  EXPECT_EQ(program.diagnostics()[0].code, std::string("analysis-limit"));
}

std::string Repeat(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

// Each operation takes 256 steps.
Program ParseTranspositions(int count) {
  return Program::Parse("const m = mat4x4f(); fn f() {" + Repeat("_ = transpose(m);", count) + "}");
}

TEST(StepLimit, EndsConstantEvaluationThatIsJustTooLong) {
  EXPECT_TRUE(ParseTranspositions(262'144).ok());
  const Program program = ParseTranspositions(262'145);
  ASSERT_EQ(program.diagnostics().size(), 1U);
  EXPECT_EQ(program.diagnostics()[0].code, std::string("analysis-limit"));
}

TEST(StepLimit, TheAnalysesOfOneCallShareIt) {
  const std::string constants =
      "const m = mat4x4f(); fn g() {" + Repeat("_ = transpose(m);", 261'000) + "}";
  EXPECT_TRUE(ParseReturns(1'000, constants).ok());
  const Program program = ParseReturns(2'000, constants);
  ASSERT_EQ(program.diagnostics().size(), 1U);
  EXPECT_EQ(program.diagnostics()[0].code, std::string("analysis-limit"));
}

// Each `let` takes two steps for each of the 250 members on the way to what `p` points at.
Output GeneratePointers(int count) {
  std::string source = "alias S0 = u32;";
  for (int i = 0; i < 250; ++i)
    source += "struct S" + std::to_string(i + 1) + " { a: S" + std::to_string(i) + " }";
  source += "@fragment fn main() { var s: S250; let p = &s" + Repeat(".a", 250) + ";";
  return Generate(Program::Parse(source + Repeat("{ let q = p; }", count) + "}"), {});
}

TEST(StepLimit, EndsLoweringThatIsJustTooLong) {
  EXPECT_TRUE(GeneratePointers(134'000).ok);
  const Output output = GeneratePointers(134'500);
  ASSERT_EQ(output.diagnostics.size(), 1U);
  EXPECT_EQ(output.diagnostics[0].code, std::string("analysis-limit"));
}

}  // namespace
}  // namespace umber
