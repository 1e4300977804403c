// SPDX-License-Identifier: Apache-2.0
//
// The transforms that give a new program.
#include "umber/transforms.h"

#include <string_view>

#include "gtest/gtest.h"
#include "umber/generate.h"

namespace umber {
namespace {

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

}  // namespace
}  // namespace umber
