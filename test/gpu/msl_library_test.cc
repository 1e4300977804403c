// SPDX-License-Identifier: Apache-2.0
//
// The entry points of a module make one library, from one file or from a file for each.
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "test/harness/msl/compiler.h"
#include "umber/msl_module.h"

namespace umber::test {
namespace {

// The entry points share helpers, and are named like what the others declare or call.
constexpr std::string_view kSharingModule = R"(
  struct Light { color: vec4f, turn: mat2x2f }
  struct Out { @builtin(position) @invariant at: vec4f, @location(0) shade: f32 }
  const table = array(1, 2, 3);
  const turns = array(mat2x2f(), mat2x2f(1, 2, 3, 4));
  @group(0) @binding(0) var<uniform> light: Light;
  @group(1) @binding(0) var<storage, read_write> data: array<i32>;
  var<private> start = array<vec4f, 100>();
  var<workgroup> tile: array<Light, 70>;
  fn half_of(n: i32) -> i32 { switch n { case 0 { return table[n]; } default { return 8 / n; } } }
  @vertex fn main(@location(0) n: i32) -> Out { return Out(light.color, f32(half_of(n))); }
  @fragment fn main_1(in: Out) -> @location(0) vec4f { return start[half_of(i32(in.shade))]; }
  @compute @workgroup_size(4) fn min() { tile[data[0]] = light; }
  @compute @workgroup_size(4) fn divide_1() { data[0] = half_of(i32(turns[data[1]][0].x)); }
  @compute @workgroup_size(4) fn first() { data[0] = half_of(data[1]); }
  @compute @workgroup_size(4) fn second() { data[1] = half_of(data[0]); }
  @compute @workgroup_size(4) fn 甲() {}
  @compute @workgroup_size(4) fn 乙() {})";

void ExpectLibrary(const std::vector<std::string>& files, const char* error = nullptr) {
  const Verdict verdict = msl::Compiler().LinkFiles(files);
  if (verdict.skipped()) GTEST_SKIP() << verdict.reason;
  EXPECT_EQ(verdict.passed(), error == nullptr) << verdict.reason;
  if (error != nullptr) {
    EXPECT_NE(verdict.reason.find(error), std::string::npos) << verdict.reason;
  }
}

TEST(MslLibrary, OneFileHoldsAllEntryPoints) {
  const Program program = Program::Parse(kSharingModule);
  for (const Options& options :
       {Options{}, Options{.rename_all = true, .argument_buffers = {{1, 9}}}}) {
    const MslModule module = GenerateMslModule(program, options);
    ASSERT_TRUE(module.ok);
    std::set<std::string> names;
    for (const Output& output : module.outputs) {
      EXPECT_NE(module.text.find(' ' + output.entry_point + '('), std::string::npos);
      names.insert(output.entry_point);
    }
    EXPECT_EQ(names.size(), program.entry_points().size());
    EXPECT_EQ(module.compiler_flags,
              (std::vector<std::string>{"-fmetal-math-mode=relaxed", "-fpreserve-invariance"}));
    ExpectLibrary({module.text});
  }
}

Output Nested(int depth, const std::string& open, const std::string& close) {
  std::string source =
      "var<private> n: u32; fn f() -> bool { n++; return n > 2; }\n@compute @workgroup_size(1) fn "
      "main() {";
  for (int i = 0; i < depth; ++i) source += open;
  for (int i = 0; i < depth; ++i) source += close;
  return Generate(Program::Parse(source + "}"), {.target = Target::kMsl});
}

TEST(MslLibrary, DeepCodeCompilesOrIsRefused) {
  const std::string chain = "if f() {} else if f() {} else if f() {";
  const Output promised = Nested(126, chain, "}");
  ASSERT_TRUE(promised.ok);
  const Output deeper = Nested(150, chain, "}");
  ASSERT_FALSE(deeper.ok);
  EXPECT_EQ(deeper.diagnostics[0].code, "unsupported");
  ExpectLibrary({promised.text});
}

TEST(MslLibrary, TwoFilesShareNoSymbol) {
  const Program program = Program::Parse(kSharingModule);
  const auto file = [&](const char* name) {
    return Generate(program, {.target = Target::kMsl, .entry_point = name}).text;
  };
  ExpectLibrary({file("first"), file("second")});
  ExpectLibrary({file("first"), file("first")}, "first");
}

}  // namespace
}  // namespace umber::test
