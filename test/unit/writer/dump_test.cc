// SPDX-License-Identifier: Apache-2.0

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "src/transform/order.h"
#include "src/writer/writer.h"
#include "test/harness/system.h"
#include "test/support/paths.h"
#include "umber/generate.h"
#include "umber/program.h"
#include "umber/reflection.h"

namespace umber::test {
namespace {

using ::testing::HasSubstr;

void StopAfterEachStep(const Program& program, const Options& options, transform::Order order) {
  Output last;
  for (const transform::Step& step : order) {
    SCOPED_TRACE(step.name);
    last = DumpLowered(program, options, step.name);
    ASSERT_TRUE(last.ok) << last.diagnostics[0].message;
    EXPECT_THAT(last.text, HasSubstr(absl::StrCat("fn ", options.entry_point, "(")));
    EXPECT_THAT(last.text, HasSubstr("fn _entry() {"));
  }
  EXPECT_EQ(last.text, DumpLowered(program, options).text);
}

TEST(Dump, CanStopAfterEveryStepOfEveryTarget) {
  const std::pair<Target, const writer::Backend*> targets[] = {
      {Target::kSpirv, &writer::kSpirv}, {Target::kMsl, &writer::kMsl},
      {Target::kHlsl, &writer::kHlsl},   {Target::kHlslFxc, &writer::kHlsl},
      {Target::kGlsl, &writer::kGlsl},
  };
  int entry_points = 0;
  for (const auto& file : std::filesystem::directory_iterator(ProjectPath("samples/shaders"))) {
    SCOPED_TRACE(file.path().string());
    const Program program = Program::Parse(ReadFile(file.path()).value());
    for (const auto& entry_point : Reflect(program).entry_points) {
      ++entry_points;
      for (const auto& [target, backend] : targets) {
        Options options;
        options.target = target;
        options.entry_point = entry_point.name;
        StopAfterEachStep(program, options, backend->order);
      }
    }
  }
  EXPECT_GT(entry_points, 0);
}

TEST(Dump, IsReadByAFileTestOfEachSharedTransform) {
  std::string tests;
  for (const auto& file :
       std::filesystem::directory_iterator(ProjectPath("test/files/transform"))) {
    tests += ReadFile(file.path()).value();
  }
  for (const transform::Row& row : transform::kSharedRows) {
    EXPECT_NE(tests.find("--stop-after " + std::string(row.name)), std::string::npos) << row.name;
  }
}

// Each constant holds the one before it twice. SPIR-V keeps the sharing, and text cannot.
TEST(Dump, StopsAtTheOutputLimit) {
  const std::string name(100000, 'S');
  std::string source = absl::StrCat("struct ", name, " { x: u32 } const c0 = ", name, "(1);");
  constexpr int kLevels = 12;
  for (int i = 0; i < kLevels; ++i) {
    absl::StrAppend(&source, "const c", i + 1, " = array(c", i, ", c", i, ");");
  }
  absl::StrAppend(&source, "@compute @workgroup_size(1) fn main() { let x = c", kLevels, "; }");
  const Output output = DumpLowered(Program::Parse(source));
  ASSERT_FALSE(output.ok);
  EXPECT_EQ(output.diagnostics[0].code, "output-size");
}

}  // namespace
}  // namespace umber::test
