// SPDX-License-Identifier: Apache-2.0
//
// Typical mistakes. A fix must leave a valid shader, and a mistake with several cures must name
// one.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "umber/lint.h"
#include "umber/project.h"

namespace umber {
namespace {

struct Mistake {
  std::string_view code;  // Declarations, or statements after a `>`.
  std::string_view cure;  // A part of the mended code, or of the advice.
};

constexpr Mistake kSureMistakes[] = {
    {"> let a = 1; a = 2;", "var a = 1"},
    {"> let mut a = 1;", "var a = 1"},
    {"> let a = 1\n let b = 2;", "1;\n"},
    {"> var a = x; a++;", "a += 1"},
    {"> var a = 1; ++a;", "a++;"},
    {"> if c {} elif c {}", "else if c"},
    {"> if c and c {}", "c && c"},
    {"> switch i { case 1 {} }", "case 1 {} default {}"},
    {"> var a = x; takes_pointer(a);", "(&a)"},
    {"> read_only = 1;", "var<storage, read_write> read_only"},
    {"> counter = u + 1;", "atomicStore(&counter, u + 1);"},
    {"> counter -= (u);", "atomicSub(&counter, u);"},
    {"> counter++;", "atomicAdd(&counter, 1);"},
    {"> let a: u32 = counter;", "atomicLoad(&counter)"},
    {"> atomicAdd(counter, 1);", "(&counter"},
    {"> let a = 1h;", "enable f16;"},
    {"let a = 1;", "const a"},
    {"function g() {}", "fn g"},
    {"struct S { a: f32; b: f32 }", "a: f32, b"},
    {"struct S { a: f32\n b: f32 }", "a: f32,\n"},
    {"fn g(): f32 { return 1; }", "g() -> f32"},
    {"@fragment fn g(@location(0) a: u32) {}", "@interpolate(flat) a"},
};

constexpr Mistake kLikelyMistakes[] = {
    {"> let a = x * i;", "x * f32(i)"},
    {"> let a: f32 = i;", "= f32(i)"},
    {"> let a = i << i;", "i << u32(i)"},
    {"> let a = (f32)i;", "= f32(i);"},
    {"> let a = pow(v, 2);", "vec3<f32>(2)"},
    {"> let a: vec3f = w;", "= w.xyz"},
    {"> let a = vec3f(m * w);", "(m * w).xyz"},
    {"> let a = v + w;", "v + w.xyz"},
    {"> p = 1;", "*p = 1"},
    {"> let a = p + 1;", "(*p) + 1"},
    {"> let a = select(c, x, 2);", "select(2, x, c)"},
    {"> let a = lerp(x, x, x);", "mix("},
    {"> let a = textureLoad(image, vec2i());", "vec2i(), 0)"},
    {"> if v < v {}", "all(v < v)"},
    {"> if i = 1 {}", "i == 1"},
    {"> float a = 1;", "var a: f32"},
    {"var a: f32;", "var<private> a"},
    {"fn g() { return 1.5; }", "-> f32 {"},
    {"@compute fn g() {}", "@workgroup_size(1)"},
    {"@fragment fn g() -> vec4f { return vec4f(); }", "-> @location(0) vec4f"},
    {"@vertex fn g() -> vec4f { return vec4f(); }", "-> @builtin(position) vec4f"},
};

constexpr Mistake kOpenMistakes[] = {
    {"> let a = m * v;", "'vec4f(v, 1)' for a point"},
    {"> let a = v * m;", "'vec4f(v, 0)' for a direction"},
    {"> let a: vec4f = v;", "vec4<f32>(..., 1)"},
    {"> let a = x ^ 2;", "pow(x, y)"},
    {"> let a = c ? 1 : 2;", "select("},
    {"> if c return;", "needs braces"},
    {"> counter *= 2;", "atomicStore"},
    {"@fragment fn g(@location(0) a: vec2f) { if a.x > 0 { _ = textureSample(image, smooth_, a); } "
     "}",
     "textureSampleLevel"},
    {"@fragment fn g(@location(0) a: f32) { if a > 0 { _ = dpdx(a); } }", "before the branch"},
    {"@compute @workgroup_size(2) fn g() { if atomicLoad(&counter) > 0 { storageBarrier(); } }",
     "workgroupUniformLoad"},
};

std::string ShaderWith(const Mistake& mistake) {
  std::string shader = R"(@group(0) @binding(0) var<storage> read_only: u32;
    @group(0) @binding(1) var image: texture_2d<f32>;
    @group(0) @binding(2) var smooth_: sampler;
    var<workgroup> counter: atomic<u32>;
    fn takes_pointer(p: ptr<function, f32>) {}
  )";
  if (!mistake.code.starts_with('>')) return shader.append(mistake.code);
  shader += "fn f(i: i32, u: u32, x: f32, c: bool, v: vec3f, w: vec4f, m: mat4x4f, ";
  return shader.append("p: ptr<function, f32>) {").append(mistake.code.substr(1)).append("\n}");
}

Program CheckAs(bool is_wesl, std::string_view text) {
  const SourceFile file = {"app/main.wesl", text};
  return is_wesl ? Project({&file, 1}).Link(file.name) : Program::Parse(text);
}

void ExpectMended(const Mistake& mistake, bool is_sure) {
  SCOPED_TRACE(mistake.code);
  for (const bool is_wesl : {false, true}) {
    std::string text = ShaderWith(mistake);
    const Program broken = CheckAs(is_wesl, text);
    ASSERT_FALSE(broken.ok());
    const Diagnostic& error = broken.diagnostics()[0];
    if (!error.fix) FAIL() << FormatDiagnostics(broken.diagnostics());
    EXPECT_EQ(HasSureFix(error), is_sure);
    const Range range = error.fix->range;
    text.replace(range.start.offset, range.end.offset - range.start.offset, error.fix->replacement);
    EXPECT_THAT(text, testing::HasSubstr(std::string(mistake.cure)));
    EXPECT_EQ(FormatDiagnostics(CheckAs(is_wesl, text).diagnostics()), "");
  }
}

TEST(FixesTest, AMistakeWithOneCureHasASureFix) {
  for (const Mistake& mistake : kSureMistakes) ExpectMended(mistake, /*is_sure=*/true);
}

TEST(FixesTest, ALikelyCureIsOffered) {
  for (const Mistake& mistake : kLikelyMistakes) ExpectMended(mistake, /*is_sure=*/false);
}

TEST(FixesTest, OtherCuresAreNamed) {
  for (const Mistake& mistake : kOpenMistakes) {
    const Program broken = Program::Parse(ShaderWith(mistake));
    ASSERT_FALSE(broken.ok()) << mistake.code;
    EXPECT_FALSE(broken.diagnostics()[0].fix) << mistake.code;
    EXPECT_THAT(FormatDiagnostics(broken.diagnostics()),
                testing::HasSubstr(std::string(mistake.cure)));
  }
}

}  // namespace
}  // namespace umber
