// SPDX-License-Identifier: Apache-2.0

#include "umber/lint.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "umber/project.h"

namespace umber {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Each warning as "LINE: MESSAGE".
std::vector<std::string> Warnings(const std::string& lint, std::string_view source) {
  const SourceFile file = {"app/main.wesl", source};
  const Lints lints = Lint(Project({&file, 1}).Link(file.name), {&lint, 1});
  EXPECT_TRUE(lints.ok) << FormatDiagnostics(lints.diagnostics);
  std::vector<std::string> warnings;
  for (const Diagnostic& each : lints.diagnostics) {
    EXPECT_EQ(each.code, lint);
    warnings.push_back(std::to_string(each.range.start.line) + ": " + each.message);
  }
  return warnings;
}

TEST(LintTest, FindsUnreachableCode) {
  EXPECT_THAT(Warnings("unreachable-code", R"(fn f(a: bool) {
    if a { return; } else { return; }
    let b = 1;
    let c = 2;
  }
  fn g() { discard; loop { continue; continuing { break if true; } } }
  fn h() -> i32 { @if(!A) return 1; return 2; })"),
              ElementsAre("3: this code never runs"));
}

TEST(LintTest, FindsWhatIsUnused) {
  constexpr std::string_view kSource = R"(@group(0) @binding(0) var<uniform> u: f32;
    const n = 4; const idle = 1; const for_a = 2;
    fn helper(ignored: i32) { let x = 1; let _y = 2; }
    @compute @workgroup_size(n) fn main() { helper(1); let z = 1; @if(A) _ = z + for_a; })";
  EXPECT_THAT(Warnings("unused-declaration", kSource),
              ElementsAre("2: 'idle' is never used", "3: 'x' is never used"));
  EXPECT_THAT(Warnings("unused-binding", kSource), ElementsAre(HasSubstr("1: 'u' is never used")));
  EXPECT_THAT(Warnings("unused-declaration", "fn in_a_library() {}"), IsEmpty());
}

TEST(LintTest, FindsPadding) {
  EXPECT_THAT(Warnings("struct-padding", R"(struct Loose { a: f32, b: vec4f, c: f32 }
    struct Tight { a: vec3f, b: f32, c: vec3f }
    struct Chosen { @size(16) a: f32, b: vec4f, c: f32 }
    struct Local { a: f32, b: vec4f, c: f32 }
    struct All { t: Tight, c: Chosen, l: array<Loose> }
    @group(0) @binding(0) var<storage> s: All; var<private> p: Local;)"),
              ElementsAre(HasSubstr("1: 'Loose' takes 48 bytes, but would take 32")));
}

TEST(LintTest, FindsLoopsThatGetACounter) {
  EXPECT_THAT(Warnings("loop-counter", R"(@group(0) @binding(0) var<storage, read_write> n: u32;
    override size: u32;
    @compute @workgroup_size(size) fn main() {
      for (var i = 0u; i < n; i++) { n -= 1; }
      switch n { default { if n > 2 {
        while n != 1 { n /= 2; }
      } } }
    })"),
              ElementsAre(HasSubstr("6: this loop is not known to end")));
}

TEST(LintTest, FindsLargeWorkgroups) {
  EXPECT_THAT(Warnings("workgroup-limit", R"(var<workgroup> w: array<u32, 4097>;
    @compute @workgroup_size(256) fn fits() {}
    @compute @workgroup_size(1, 1, 65) fn deep() {}
    @compute @workgroup_size(32, 32) fn many() {}
    @compute @workgroup_size(1) fn large() { w[0] = 1; })"),
              ElementsAre(HasSubstr("3: 'deep' has 65"), HasSubstr("4: 'many' has 1024"),
                          HasSubstr("5: 'large' has 164")));
}

TEST(LintTest, RefusesUnknownNamesAndInvalidPrograms) {
  const std::string names[] = {"all", "nonsense"};
  EXPECT_EQ(Lint(Program::Parse(""), names).diagnostics.at(0).code, "invalid-option");
  EXPECT_FALSE(Lint(Program::Parse("fn"), {names, 1}).ok);
  EXPECT_EQ(LintNames().size(), 6U);
}

}  // namespace
}  // namespace umber
