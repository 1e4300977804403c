// SPDX-License-Identifier: Apache-2.0
//
// A copy is the same module as its original, for every valid shader in the project.
#include <gtest/gtest.h>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "src/copy/copier.h"
#include "test/support/paths.h"
#include "test/unit/copy/trees.h"
#include "umber/generate.h"
#include "umber/program.h"
#include "umber/transforms.h"

namespace umber::copy {
namespace {

using writer::wgsl::Layout;

class PlainCopier final : public Copier {
 public:
  using Copier::Copier;
};

std::vector<std::string> ShadersUnder(const std::string& folder) {
  std::vector<std::string> shaders;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".wgsl") continue;
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const std::vector<std::string> cases = absl::StrSplit(text, "//! case");
    // The rest of a case's first line is its name.
    for (size_t i = 0; i < cases.size(); ++i) shaders.push_back((i == 0 ? "" : "//") + cases[i]);
  }
  return shaders;
}

void ExpectSameText(const Program& program, const Program& clone) {
  const std::string text = Generate(program, {.target = Target::kWgsl}).text;
  EXPECT_EQ(Generate(clone, {.target = Target::kWgsl}).text, text);
  EXPECT_EQ(clone.DumpAst(), program.DumpAst());

  test::Tree parsed(program.source());
  test::Tree copy;
  copy.Build([&](ast::Builder& to) { PlainCopier(parsed.module, to).CopyModule(); });
  EXPECT_EQ(parsed.Print(Layout::kReadable), text);
  EXPECT_EQ(copy.Print(Layout::kReadable), text);
}

// Debug information is on, so the places must be the same too.
void ExpectSameSpirv(const Program& program, const Program& clone) {
  for (const EntryPoint& entry_point : program.entry_points()) {
    Options options;
    options.entry_point = entry_point.name;
    options.debug_info = true;
    const Output output = Generate(program, options);
    const Output cloned = Generate(clone, options);
    EXPECT_EQ(cloned.spirv, output.spirv);
    EXPECT_EQ(FormatDiagnostics(cloned.diagnostics, "a.wgsl", clone.source()),
              FormatDiagnostics(output.diagnostics, "a.wgsl", program.source()));
  }
}

TEST(Copy, PrintsAndCompilesAsItsOriginalDoes) {
  size_t valid = 0;
  for (const char* folder : {"samples", "test"}) {
    for (const std::string& source : ShadersUnder(test::ProjectPath(folder))) {
      const Program program = Program::Parse(source);
      if (!program.ok()) continue;
      ++valid;
      SCOPED_TRACE(source);
      const Program clone = Clone(program);
      ASSERT_TRUE(clone.ok());
      ExpectSameText(program, clone);
      ExpectSameSpirv(program, clone);
    }
  }
  EXPECT_GT(valid, 200U);
}

}  // namespace
}  // namespace umber::copy
