// SPDX-License-Identifier: Apache-2.0
//
// Suggestions in sources too long for a file test.
#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "umber/program.h"

namespace umber {
namespace {

TEST(Suggestions, AFixHoldsAllThatItReplacesOrIsNotOffered) {
  const auto sum = [](size_t length) { return "1f +" + std::string(length - 6, ' ') + "2f"; };
  const Program longest = Program::Parse("const c: i32 = " + sum(2048) + ";");
  ASSERT_EQ(longest.diagnostics().size(), 1U);
  EXPECT_EQ(longest.diagnostics()[0].fix.value_or(Fix()).replacement, "i32(" + sum(2048) + ")");

  const Program too_long = Program::Parse("const c: i32 = " + sum(2049) + ";");
  ASSERT_EQ(too_long.diagnostics().size(), 1U);
  EXPECT_FALSE(too_long.diagnostics()[0].fix.has_value());
}

TEST(Suggestions, OnlyTheFirstUnknownNamesOfAHugeSourceGetOne) {
  std::string source = "const colour = 1;";
  for (int i = 0; i < 40; ++i) source += "const c" + std::to_string(i) + " = color;";
  EXPECT_TRUE(Program::Parse(source).diagnostics().back().fix.has_value());

  source.resize(size_t{1} << 20, ' ');
  const Program huge = Program::Parse(source);
  ASSERT_EQ(huge.diagnostics().size(), 40U);
  EXPECT_EQ(huge.diagnostics()[32].message, "unknown name 'color'; did you mean 'colour'?");
  EXPECT_EQ(huge.diagnostics()[33].message, "unknown name 'color'");
}

}  // namespace
}  // namespace umber
