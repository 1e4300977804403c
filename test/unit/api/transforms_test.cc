// SPDX-License-Identifier: Apache-2.0
//
// The transforms that give a new program.
#include "umber/transforms.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "umber/generate.h"

namespace umber {
namespace {

using testing::HasSubstr;

constexpr std::string_view kTwoKernels = R"(
override width: u32;
@group(0) @binding(0) var<storage, read_write> totals: array<u32>;
@group(0) @binding(1) var<uniform> amount: u32;
@compute @workgroup_size(width) fn add() { totals[0] += amount; }
@compute @workgroup_size(1) fn clear() { totals[0] = 0; }
)";

TEST(Transforms, ChainAndLeaveTheOriginalUntouched) {
  const Program original = Program::Parse(kTwoKernels);
  const OverrideValue values[] = {{"width", 32}};
  const BindingMapping bindings[] = {{{0, 1}, {2, 7}}};
  const Program result = RenameAll(
      RemapBindings(SubstituteOverrides(SingleEntryPoint(original, "add"), values), bindings));
  ASSERT_TRUE(result.ok());
  EXPECT_EQ(result.source().find("totals"), std::string_view::npos);

  const Output output = Generate(result);
  ASSERT_TRUE(output.ok);
  EXPECT_EQ(output.entry_point, "add");
  EXPECT_EQ(output.workgroup_size[0], 32U);
  ASSERT_EQ(output.slots.size(), 2U);
  EXPECT_EQ(output.slots[0].source, (BindingPoint{0, 0}));
  EXPECT_EQ(output.slots[1].source, (BindingPoint{2, 7}));

  EXPECT_EQ(original.source(), kTwoKernels);
  EXPECT_EQ(original.entry_points().size(), 2U);
}

TEST(Transforms, CloneSharesNothing) {
  const Program original = Program::Parse(kTwoKernels);
  const Program clone = Clone(original);
  EXPECT_NE(clone.source().data(), original.source().data());
  EXPECT_EQ(clone.source(), kTwoKernels);
  EXPECT_EQ(clone.DumpAst(), original.DumpAst());
}

TEST(Transforms, SayWhyTheyFail) {
  const Program original = Program::Parse(kTwoKernels);
  const auto code_of = [](const Program& program) {
    return program.ok() ? std::string() : std::string(program.diagnostics().front().code);
  };
  const OverrideValue unknown[] = {{"height", 1}};
  const OverrideValue zero[] = {{"width", 0}};
  const BindingMapping clash[] = {{{0, 1}, {0, 0}}};
  EXPECT_EQ(code_of(SingleEntryPoint(original, "missing")), "unknown-entry-point");
  EXPECT_EQ(code_of(SingleEntryPoint(original, "")), "unknown-entry-point");
  EXPECT_EQ(code_of(SubstituteOverrides(original, unknown)), "unknown-override");
  EXPECT_EQ(code_of(SubstituteOverrides(original, zero)), "invalid-substitution");
  EXPECT_EQ(code_of(RemapBindings(original, clash)), "invalid-substitution");
  EXPECT_EQ(code_of(RenameAll(Program::Parse("fn"))), "syntax");
}

constexpr std::string_view kDivision = R"(// The printed text has no comments,
// so its lines are not these.
override n: u32;
@group(0) @binding(0) var<storage, read_write> o: array<u32>;
@compute @workgroup_size(1) fn main() {
  o[0] = o[1] / n;  // Line 6.
}
)";

TEST(Transforms, KeepTheAuthorsPlaces) {
  const OverrideValue zero[] = {{"n", 0}};
  const Program renamed = RenameAll(SingleEntryPoint(Program::Parse(kDivision), "main"));
  const Program failed = SubstituteOverrides(renamed, zero);
  Options options;
  options.overrides = {{"n", 0}};
  for (const std::string& text :
       {FormatDiagnostics(failed.diagnostics(), "a.wgsl", failed.source()),
        FormatDiagnostics(Generate(renamed, options).diagnostics, "a.wgsl", renamed.source())}) {
    EXPECT_THAT(text, HasSubstr("a.wgsl:6:10: error"));
    EXPECT_THAT(text, HasSubstr("o[0] = o[1] / n;  // Line 6."));
  }

  options.target = Target::kMsl;
  options.overrides = {{"n", 2}};
  options.debug_info = true;
  EXPECT_THAT(Generate(renamed, options).text, HasSubstr("#line 6"));
}

TEST(Transforms, GiveAProgramThatOutlivesTheOriginalAndPrintsItselfOnce) {
  std::optional<Program> original = Program::Parse(kDivision);
  const std::string expected = Generate(*original, {.target = Target::kWgsl}).text;
  const Program result = SingleEntryPoint(*original, "main");
  original.reset();

  std::string_view other;
  std::thread thread([&] { other = result.source(); });
  const std::string_view source = result.source();
  thread.join();
  EXPECT_EQ(source, expected);
  EXPECT_EQ(source.data(), other.data());
  EXPECT_EQ(Clone(result).source(), expected);
}

TEST(Transforms, KeepWarningsButPrintingDoesNotRepeatThem) {
  const Program original = Program::Parse(R"(diagnostic(warning, derivative_uniformity);
      override n = 1.0;
      @fragment fn main(@location(0) x: f32) { if x > n { _ = dpdx(x); } })");
  ASSERT_EQ(original.diagnostics().size(), 1U);
  EXPECT_EQ(Clone(original).diagnostics().size(), 1U);
  EXPECT_EQ(RenameAll(original).diagnostics().size(), 1U);
  Options options = {.target = Target::kWgsl};
  options.overrides = {{"n", 2}};
  EXPECT_TRUE(Generate(original, options).diagnostics.empty());
}

TEST(Transforms, KeepToTheProgramsMemoryBudget) {
  // Each shift gains a product, so the copy needs more than the original did.
  std::string source = "override n: u32; fn f() {";
  for (int i = 0; i < 5000; ++i) source += "_ = 1 << n;";
  source += "}";
  size_t budget = 1 << 16;
  while (!Program::Parse(source, {.memory_budget = budget}).ok()) budget += budget / 8;

  const OverrideValue one[] = {{"n", 1}};
  const Program tight = SubstituteOverrides(Program::Parse(source, {.memory_budget = budget}), one);
  ASSERT_FALSE(tight.ok());
  EXPECT_EQ(tight.diagnostics().front().code, "memory-budget");
  EXPECT_TRUE(SubstituteOverrides(Program::Parse(source), one).ok());
}

TEST(Transforms, TakeAProgramThatWouldBeTooLongIfFullyIndented) {
  std::string source = "override n=1;fn f(){var x=0;" + std::string(100, '{');
  for (int i = 0; i < 90000; ++i) source += "x++;";
  source += std::string(101, '}');
  const OverrideValue two[] = {{"n", 2}};
  const Program result = SubstituteOverrides(Program::Parse(source), two);
  ASSERT_TRUE(result.ok());
  EXPECT_TRUE(result.source().starts_with("const n = 2i;"));
  EXPECT_TRUE(Program::Parse(result.source()).ok());
}

}  // namespace
}  // namespace umber
