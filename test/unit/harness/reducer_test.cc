// SPDX-License-Identifier: Apache-2.0
#include "test/harness/reducer.h"

#include <gtest/gtest.h>

#include "absl/strings/match.h"
#include "umber/program.h"

namespace umber::test {
namespace {

TEST(Reducer, KeepsJustWhatTheFaultNeeds) {
  const std::string source =
      "fn unused() {\nreturn;\n}\n"
      "fn f() {\nvar a = 1;\nvar b = 2;\nif a > 0 {\nb++;\n} else {\nb--;\n}\n"
      "while a < 9 {\nb = 3;\na <<= 1u;\n}\n}\n";
  const auto still_fails = [](const std::string& smaller) {
    return Program::Parse(smaller).ok() && absl::StrContains(smaller, "<<=");
  };
  // `b` can go only in a second pass, after its uses.
  EXPECT_EQ(Reduce(source, still_fails), "fn f() {\nvar a = 1;\nwhile a < 9 {\na <<= 1u;\n}\n}\n");
}

}  // namespace
}  // namespace umber::test
