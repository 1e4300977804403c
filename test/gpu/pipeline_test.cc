// SPDX-License-Identifier: Apache-2.0
//
// Pipelines from two programs draw the right pixels, with no slot or offset chosen by the caller.
#include "umber/pipeline.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "test/gpu/gpu_case.h"
#include "test/harness/oracle.h"

namespace umber::test {
namespace {

// It covers the target with a front-facing triangle.
constexpr std::string_view kCover = R"(
  fn cover(i: u32) -> vec4f { return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i % 3], 0.5, 1); }
)";

class PipelineDraw : public testing::TestWithParam<const char*> {
 protected:
  // Each is made once, since some take seconds to start.
  static Oracle& TheOracle() {
    static std::map<std::string, std::unique_ptr<Oracle>> oracles;
    std::unique_ptr<Oracle>& oracle = oracles[GetParam()];
    if (oracle == nullptr) oracle = MakeOracle(GetParam());
    return *oracle;
  }

  static Options Configured(Options options = {}) {
    TheOracle().Configure(options);
    return options;
  }

  // `colors` is the first values of the first attachment.
  static void Expect(std::string_view vertex, std::string_view fragment, const Scene& scene,
                     const std::vector<float>& colors, const Options& options = Configured()) {
    const PipelineStage stages[] = {{Program::Parse(std::string(vertex).append(kCover))},
                                    {Program::Parse(fragment)}};
    const PipelineOutput output = GeneratePipeline(stages, options);
    if (!output.ok) {
      const Verdict verdict =
          JudgeUnsupported(TheOracle(), {.diagnostics = output.diagnostics}, "");
      ASSERT_TRUE(verdict.refused()) << verdict.reason;
      RecordProperty("refused", verdict.reason);
      GTEST_SKIP() << "refused: " << verdict.reason;
    }
    const Job job = {{{options, output.stages[0]}, {options, output.stages[1]}}, scene};
    for (const Verdict& verdict : TheOracle().Validate(job.shaders))
      ASSERT_FALSE(verdict.failed()) << verdict.reason;
    const Readback readback = TheOracle().Run({&job, 1}).front();
    if (readback.verdict.skipped()) GTEST_SKIP() << readback.verdict.reason;
    ASSERT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
    std::vector<float> drawn(colors.size());
    ASSERT_GE(readback.colors.at(0).size(), drawn.size() * sizeof(float));
    std::memcpy(drawn.data(), readback.colors[0].data(), drawn.size() * sizeof(float));
    EXPECT_THAT(drawn, testing::Pointwise(testing::FloatNear(1.0F / 128), colors));
  }
};

Texture Texels(BindingPoint point, const std::vector<uint8_t>& rgba) {
  return {.point = point,
          .format = Format::kRgba8Unorm,
          .size = {static_cast<uint32_t>(rgba.size() / 4), 1, 1},
          .data = rgba};
}

// Compiled apart, each of these buffers would be the first of its stage.
TEST_P(PipelineDraw, EachStageHasItsOwnUniformsAndOneIsShared) {
  Expect(R"(
    @group(1) @binding(4) var<uniform> object: vec4f;
    @group(2) @binding(0) var<uniform> both: vec4f;
    struct Out { @builtin(position) p: vec4f, @location(0) v: vec2f }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out { return Out(cover(i), vec2(object.x, both.x)); })",
         R"(
    @group(0) @binding(7) var<uniform> material: vec4f;
    @group(2) @binding(0) var<uniform> same: vec2f;
    @fragment fn main(@location(0) v: vec2f) -> @location(0) vec4f { return vec4(v, material.x, same.y); })",
         {.buffers = {{{1, 4}, Pack<float>({1, 0, 0, 0})},
                      {{2, 0}, Pack<float>({2, 4, 0, 0})},
                      {{0, 7}, Pack<float>({3, 0, 0, 0})}},
          .draw = Draw{}},
         {1, 2, 3, 4});
}

// Direct3D links by position in the signature.
TEST_P(PipelineDraw, TheFragmentStageReadsSomeOutputsInAnotherOrder) {
  Expect(R"(
    struct Out {
      @location(0) a: vec4f, @location(5) b: f32, @builtin(position) p: vec4f, @location(1) c: vec3f,
      @location(3) @interpolate(flat, either) d: u32, @location(7) e: vec2f, @location(2) f: f32,
    }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      return Out(vec4(9), 1, cover(i), vec3(9), 2, vec2(3, 4), 9);
    })",
         R"(
    @fragment fn main(@location(7) e: vec2f, @location(2) unread: f32, @location(5) b: f32,
                      @location(3) @interpolate(flat, either) d: u32) -> @location(0) vec4f {
      return vec4(b, f32(d), e);
    })",
         {.draw = Draw{}}, {1, 2, 3, 4});
}

TEST_P(PipelineDraw, TexturesAreSampledInOneStageAndLoadedInTheOther) {
  Expect(R"(
    @group(0) @binding(1) var height: texture_2d<f32>;
    @group(0) @binding(5) var own: texture_2d<f32>;
    @group(0) @binding(2) var nearest: sampler;
    struct Out { @builtin(position) p: vec4f, @location(0) v: vec2f }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      return Out(cover(i), vec2(textureLoad(height, vec2(1, 0), 0).r,
                                textureSampleLevel(own, nearest, vec2(0.5), 0).g));
    })",
         R"(
    @group(0) @binding(0) var albedo: texture_2d<f32>;
    @group(0) @binding(1) var relief: texture_2d<f32>;
    @group(0) @binding(3) var blending: sampler;
    @fragment fn main(@location(0) v: vec2f) -> @location(0) vec4f {
      return vec4(v, textureSample(relief, blending, vec2(0.5)).r,
                  textureLoad(albedo, vec2(0), 0).a * textureSample(albedo, blending, vec2(0.5)).a);
    })",
         {.textures = {Texels({0, 0}, {0, 0, 0, 204}), Texels({0, 1}, {0, 0, 0, 0, 255, 0, 0, 0}),
                       Texels({0, 5}, {0, 51, 0, 0})},
          .samplers = {{{0, 2}}, {.point = {0, 3}, .linear = true}},
          .draw = Draw{}},
         {1, 0.2F, 0.5F, 0.64F});
}

// In GLSL ES, the vertex stage's count of levels would lie in the fragment stage's immediate data.
TEST_P(PipelineDraw, TheStagesShareOneImmediateBlock) {
  Texture levels = {.point = {0, 0},
                    .format = Format::kRgba8Unorm,
                    .size = {2, 2, 1},
                    .levels = 2,
                    .data = Bytes(20)};
  Expect(R"(
    var<immediate> first: f32;
    @group(0) @binding(0) var t: texture_2d<f32>;
    struct Out { @builtin(position) p: vec4f, @location(0) v: vec2f }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      return Out(cover(i), vec2(first, f32(textureNumLevels(t))));
    })",
         R"(
    struct Data { a: vec4f, b: f32 }
    var<immediate> data: Data;
    @group(0) @binding(1) var u: texture_2d<f32>;
    @fragment fn main(@location(0) v: vec2f) -> @location(0) vec4f {
      return vec4(v, data.a.y, data.b + f32(textureNumLevels(u)));
    })",
         {.textures = {levels, Texels({0, 1}, {0, 0, 0, 0})},
          .immediates = Pack<float>({1, 3, 0, 0, 3}),
          .draw = Draw{}},
         {1, 2, 3, 4});
}

TEST_P(PipelineDraw, VertexBuffersAndUniformsKeepApart) {
  const VertexData vertices = {{.stride = 4, .attributes = {{2, 0, "float32"}}},
                               Pack<float>({5, 5, 5})};
  Expect(R"(
    @group(0) @binding(0) var<uniform> scale: vec4f;
    struct Out { @builtin(position) p: vec4f, @location(0) v: f32 }
    @vertex fn main(@builtin(vertex_index) i: u32, @location(2) x: f32) -> Out { return Out(cover(i), x * scale.x); })",
         "@fragment fn main(@location(0) v: f32) -> @location(0) vec4f { return vec4(v); }",
         {.buffers = {{{0, 0}, Pack<float>({2, 0, 0, 0})}},
          .draw = Draw{.vertex_buffers = {vertices}}},
         {10});
}

// What the outputs that are read need is tangled with what the others need.
TEST_P(PipelineDraw, OnlyDeadWorkIsRemoved) {
  Expect(R"(
    struct Pair { live: f32, dead: f32 }
    struct Out { @builtin(position) p: vec4f, @location(0) dead: f32, @location(1) live: vec4f }
    @group(0) @binding(0) var<uniform> n: vec4u;
    var<private> calls: f32;
    var<private> out: Out;
    fn count() -> f32 { calls += 1; return tanh(calls); }
    fn bump(p: ptr<function, Pair>) -> f32 { p.live += 1; p.dead += 1; return p.dead; }
    fn find(limit: u32) -> f32 {
      for (var i = 0u; ; i++) {
        switch i { case 0: { continue; } case 1: { out.dead += 1; } default: { if i >= limit { return f32(i); } } }
      }
    }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      out.dead = count();
      var pairs: array<Pair, 2>;
      var pair = Pair(0, 7);
      var sum = 0.0;
      for (var k = 0u; k < n.x; k++) {
        out.dead += bump(&pair);
        if k == 0 { out.dead *= 2; continue; } else if k == 4 { break; } else { out.dead -= 1; }
        sum += 1;
      }
      var j = 0u;
      loop { out.dead += 1; continuing { j++; break if j > n.x; } }
      pairs[n.y] = pair;
      out.live = vec4(calls, pairs[1].live, sum, find(n.x));
      out.p = cover(i);
      return out;
    })",
         R"(
    struct In { @location(0) dead: f32, @location(1) live: vec4f }
    fn pick(unused: f32, used: vec4f) -> vec4f { if used.x > 5 { discard; } return used; }
    @fragment fn main(in: In) -> @location(0) vec4f { return pick(in.dead, in.live); })",
         {.buffers = {{{0, 0}, Pack<uint32_t>({6, 1, 0, 0})}}, .draw = Draw{}}, {1, 5, 3, 6});
}

// However the host sets up its viewport, the stages see WebGPU's values. Vulkan's oracle always
// flips its viewport, so there a flip in the shader turns the picture over.
TEST_P(PipelineDraw, TheFlipOfYCanBeSwitched) {
  Options options = Configured();
  const bool turned_over = options.target == Target::kSpirv;
  options.flip_y = options.target != Target::kGlsl;
  const float up = turned_over ? -1 : 1;
  const float front = turned_over ? 0 : 1;
  Expect(R"(
    struct Out { @builtin(position) p: vec4f, @location(0) y: f32 }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out { return Out(cover(i), cover(i).y); })",
         R"(
    @fragment fn main(@builtin(position) p: vec4f, @builtin(front_facing) front: bool,
                      @location(0) y: f32) -> @location(0) vec4f {
      return vec4(p.y, y, dpdy(y), f32(front));
    })",
         {.draw = Draw{.width = 1, .height = 2}},
         {0.5F, up / 2, -up, front, 1.5F, -up / 2, -up, front}, options);
}

// The oracles do not change their depth range, so the switch shows in the depth.
TEST_P(PipelineDraw, TheDepthRangeCanBeSwitched) {
  Options options = Configured();
  options.remap_depth = options.target != Target::kGlsl;
  const float depth = options.target == Target::kGlsl    ? 0.875F
                      : options.target == Target::kSpirv ? 0.5F
                                                         : 0.75F;
  Expect(
      R"(@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4(cover(i).xy, 0.75, 1); })",
      "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return p.zzzz; }",
      {.draw = Draw{}}, {depth}, options);
}

INSTANTIATE_TEST_SUITE_P(Oracles, PipelineDraw,
                         testing::Values("spirv", "glsl", "glsl-desktop", "glsl-300es",
                                         "glsl-webgl", "hlsl", "hlsl-fxc-5.0", "msl"),
                         [](const testing::TestParamInfo<const char*>& oracle) {
                           std::string name = oracle.param;
                           std::ranges::replace_if(
                               name, [](char c) { return c == '-' || c == '.'; }, '_');
                           return name;
                         });

// Removing dead code changes nothing that any of the other tests' draws leaves behind.
TEST(PipelineDraws, LeaveWhatTheStagesCompiledApartDo) {
  const std::unique_ptr<Oracle> oracle = MakeOracle("spirv");
  size_t compared = 0;
  for (const auto cases : {DrawCases, FragmentCases, LoweringCases, OptionCases, TextureCases}) {
    for (const GpuCase& test : cases()) {
      if (!test.scene.draw ||
          (!test.targets.empty() && std::ranges::count(test.targets, Target::kSpirv) == 0))
        continue;
      SCOPED_TRACE(test.name);
      Options options = test.options;
      oracle->Configure(options);
      const Program program = Program::Parse(test.source);
      const PipelineStage stages[] = {{program}, {program}};
      const PipelineOutput together = GeneratePipeline(stages, options);
      ASSERT_TRUE(together.ok) << FormatDiagnostics(together.diagnostics);
      Outputs apart = GenerateAll(program, options);
      std::ranges::sort(apart.outputs, {}, &Output::stage);
      const Job jobs[] = {
          {{{options, apart.outputs.at(0)}, {options, apart.outputs.at(1)}}, test.scene},
          {{{options, together.stages[0]}, {options, together.stages[1]}}, test.scene}};
      const std::vector<Readback> results = oracle->Run(jobs);
      if (results[0].verdict.skipped()) continue;
      ASSERT_TRUE(results[1].verdict.passed()) << results[1].verdict.reason;
      EXPECT_EQ(results[1].colors, results[0].colors);
      EXPECT_EQ(results[1].depth, results[0].depth);
      EXPECT_EQ(results[1].buffers, results[0].buffers);
      EXPECT_EQ(results[1].textures, results[0].textures);
      ++compared;
    }
  }
  EXPECT_GT(compared, 20U);
}

}  // namespace
}  // namespace umber::test
