// SPDX-License-Identifier: Apache-2.0
#include "umber/generate.h"

#include <gtest/gtest.h>

#include <string>

#include "src/batch/batch.h"

namespace umber {
namespace {

// Kernels k0, k1 and so on. Each calls `f`, which has this body.
Program Kernels(int count, const std::string& body) {
  std::string source = "override n: u32; fn f() {" + body + "}";
  for (int i = 0; i < count; ++i) {
    source += "@compute @workgroup_size(1) fn k" + std::to_string(i) + "() { f(); }";
  }
  return Program::Parse(source);
}

TEST(GenerateAll, GivesWhatGenerateDoes) {
  const Program program = Kernels(3, "var a = 1;");
  for (const Target target : {Target::kSpirv, Target::kMsl, Target::kWgsl}) {
    const Outputs all = GenerateAll(program, {.target = target});
    ASSERT_TRUE(all.ok);
    ASSERT_EQ(all.outputs.size(), 3U);
    const Output last = Generate(program, {.target = target, .entry_point = "k2"});
    EXPECT_EQ(all.outputs[2].spirv, last.spirv);
    EXPECT_EQ(all.outputs[2].text, last.text);
  }
}

TEST(GenerateAll, TriesOnlyAChosenEntryPoint) {
  const Outputs all = GenerateAll(Kernels(2, ""), {.entry_point = "k1"});
  ASSERT_TRUE(all.ok);
  EXPECT_FALSE(all.outputs.at(0).ok);
  EXPECT_TRUE(all.outputs.at(1).ok);
}

TEST(GenerateAll, FailsIfThereIsNothingToGenerate) {
  const auto code_of = [](const Outputs& all) { return all.ok ? "" : all.diagnostics.at(0).code; };
  EXPECT_EQ(code_of(GenerateAll(Kernels(2, ""), {.entry_point = "k"})), "unknown-entry-point");
  EXPECT_EQ(code_of(GenerateAll(Kernels(0, ""))), "unknown-entry-point");
  EXPECT_EQ(code_of(GenerateAll(Program::Parse("$"))), "invalid-character");
}

TEST(GenerateAll, ReportsASharedFaultOnceAndGivesUp) {
  const Outputs all = GenerateAll(Kernels(6, "_ = n;"));
  EXPECT_FALSE(all.ok);
  ASSERT_EQ(all.diagnostics.size(), 2U);
  EXPECT_EQ(all.diagnostics[0].code, "missing-override");
  EXPECT_EQ(all.diagnostics[1].message, "the entry points from 'k4' on were not tried");
}

TEST(GenerateAll, StopsAtTheFirstSpentMemoryBudget) {
  Options options;
  options.memory_budget = 100;
  const Outputs all = GenerateAll(Kernels(3, ""), options);
  ASSERT_EQ(all.diagnostics.size(), 2U);
  EXPECT_EQ(all.diagnostics[0].code, "memory-budget");
  EXPECT_EQ(all.diagnostics[1].message, "the entry points from 'k1' on were not tried");
}

TEST(GenerateAll, CountsSharedSourceThatGivesNoCode) {
  const Program program = Kernels(120, std::string(size_t{1} << 20, ' '));
  const Outputs all = GenerateAll(program);
  EXPECT_FALSE(all.ok);
  EXPECT_EQ(all.diagnostics.at(0).code, "analysis-limit");
  Options options;
  options.memory_budget = 2 * kDefaultMemoryBudget;
  EXPECT_TRUE(GenerateAll(program, options).ok);
}

TEST(Batch, GoesOnFromWhatItsCallHasSpent) {
  const Program program = Kernels(2, std::string(100, ' '));
  Batch batch(program, {}, {.spent = limits::kWorkSteps - 10});
  EXPECT_TRUE(batch.Generate("k0").ok);
  EXPECT_EQ(batch.Generate("k1").diagnostics.at(0).code, "analysis-limit");
  EXPECT_TRUE(batch.exhausted());
}

TEST(DumpLowered, StopsAfterTheNamedTransform) {
  const Program program = Kernels(1, "var a = 1u; a = a / a;");
  const Output early = DumpLowered(program, {}, "index-clamps");
  ASSERT_TRUE(early.ok);
  EXPECT_NE(early.text.find("a / a"), std::string::npos) << early.text;
  const Output late = DumpLowered(program);
  ASSERT_TRUE(late.ok);
  EXPECT_EQ(late.text.find("a / a"), std::string::npos) << late.text;
}

TEST(DumpLowered, RefusesAnUnknownTransformAndWgsl) {
  const Program program = Kernels(1, "");
  const Output output = DumpLowered(program, {}, "nothing");
  EXPECT_EQ(output.diagnostics.at(0).code, "invalid-option");
  EXPECT_NE(output.diagnostics[0].notes.at(0).message.find("index-clamps, "), std::string::npos);
  EXPECT_EQ(DumpLowered(program, {.target = Target::kWgsl}).diagnostics.at(0).code,
            "invalid-option");
}

}  // namespace
}  // namespace umber
