// SPDX-License-Identifier: Apache-2.0
//
// Chromium's verdicts count only if it refuses what WebGL forbids. And Umber must refuse a shader
// just where Chromium's limits lie, or before.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "test/harness/webgl/oracle.h"

namespace umber::test {
namespace {

using ::testing::HasSubstr;

Oracle& Chromium() {
  static const std::unique_ptr<Oracle> kOracle = MakeChromiumOracle();
  return *kOracle;
}

Verdict Judge(const std::string& glsl) {
  Shader shader;
  shader.output.stage = Stage::kFragment;
  shader.output.text = "#version 300 es\nprecision highp float;\n" + glsl;
  return Chromium().Validate({&shader, 1}).front();
}

Verdict TranslateAndJudge(const std::string& wgsl) {
  Shader shader;
  Chromium().Configure(shader.options);
  shader.output = Generate(Program::Parse(wgsl), shader.options);
  if (!shader.output.ok) return JudgeUnsupported(Chromium(), shader.output, wgsl);
  return Chromium().Validate({&shader, 1}).front();
}

std::string Repeat(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

class WebGlOracle : public testing::Test {
  void SetUp() override {
    const Verdict verdict = Judge("void main() {}");
    if (verdict.skipped()) GTEST_SKIP() << verdict.reason;
    ASSERT_TRUE(verdict.passed()) << verdict.reason;
  }
};

TEST_F(WebGlOracle, RefusesWhatWebGlForbids) {
  EXPECT_THAT(Judge("struct A { int x; }; struct B { A x; }; struct C { B x; };"
                    "struct D { C x; }; struct E { D x; }; void main() {}")
                  .reason,
              HasSubstr("nesting level"));
  EXPECT_THAT(Judge("out vec4 o; void main() { o = o" + Repeat(" + o", 300) + "; }").reason,
              HasSubstr("too complex"));
  // Only a linker sees that the vertex shader lacks this.
  EXPECT_THAT(Judge("in vec4 stray; out vec4 o; void main() { o = stray; }").reason,
              HasSubstr("stray"));
}

// Expects Chromium to take what Umber makes of `shader(most)`, and Umber to refuse the next.
void ExpectLimit(int most, std::string (*shader)(int)) {
  const Verdict within = TranslateAndJudge(shader(most));
  EXPECT_TRUE(within.passed()) << within.reason;
  const Verdict past = TranslateAndJudge(shader(most + 1));
  EXPECT_TRUE(past.refused()) << past.reason;
}

TEST_F(WebGlOracle, TakesTheLargestVariable) {
  ExpectLimit(16383, [](int count) {
    return "@fragment fn main() { var a: array<f32, " + std::to_string(count) + ">; }";
  });
}

TEST_F(WebGlOracle, TakesTheDeepestCalls) {
  ExpectLimit(254, [](int count) {
    std::string text = "var<private> x: f32; fn g1() { x += 1; }\n";
    for (int i = 2; i <= count; ++i) {
      text += "fn g" + std::to_string(i) + "() { g" + std::to_string(i - 1) + "(); }\n";
    }
    return text + "@fragment fn main() { g" + std::to_string(count) + "(); }";
  });
}

TEST_F(WebGlOracle, TakesTheDeepestStatements) {
  ExpectLimit(125, [](int count) {
    return "var<private> x: i32; @fragment fn main() {" + Repeat("if x > 0 {", count) +
           "x = x ^ 1;" + Repeat("}", count) + "}";
  });
}

}  // namespace
}  // namespace umber::test
