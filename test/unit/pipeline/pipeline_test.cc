// SPDX-License-Identifier: Apache-2.0
#include "umber/pipeline.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <tuple>
#include <vector>

namespace umber {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

Program NamedProgram(std::string_view name, std::string_view text) {
  const SourceFile file = {name, text};
  return Program::ParseFiles({&file, 1});
}

PipelineOutput CompilePair(std::string_view vertex, std::string_view fragment,
                           const Options& options = {}, const LayoutOptions& layout = {}) {
  const PipelineStage stages[] = {{NamedProgram("v.wgsl", vertex)},
                                  {NamedProgram("f.wgsl", fragment)}};
  return GeneratePipeline(stages, options, layout);
}

std::string VertexUsing(const std::string& declarations, const std::string& value,
                        const std::string& parameters = "") {
  return declarations + "@vertex fn main(" + parameters +
         ") -> @builtin(position) vec4f { return " + value + "; }";
}

std::string FragmentUsing(const std::string& declarations, const std::string& value) {
  return declarations + "@fragment fn main() -> @location(0) vec4f { return " + value + "; }";
}

std::vector<uint32_t> SlotNumbers(const Output& output) {
  std::vector<uint32_t> numbers;
  for (const Slot& slot : output.slots) numbers.push_back(slot.target.binding);
  return numbers;
}

std::string FirstCode(const auto& output) {
  return output.diagnostics.empty() ? "" : output.diagnostics[0].code;
}

TEST(Pipeline, LeavesRoomForABindingArray) {
  const Program program = Program::Parse(R"(
    @group(0) @binding(0) var t: binding_array<texture_2d<f32>, 3>;
    @group(0) @binding(1) var after: texture_2d<f32>;
    @vertex fn v() -> @builtin(position) vec4f { return textureLoad(t[1], vec2(0), 0); }
    @fragment fn f() -> @location(0) vec4f { return textureLoad(after, vec2(0), 0); })",
                                         {.allowed_extensions = ExtensionSet::All()});
  const PipelineStage stages[] = {{program, "v"}, {program, "f"}};
  EXPECT_THAT(SlotNumbers(GeneratePipeline(stages, {.target = Target::kMsl}).stages.at(1)),
              ElementsAre(3));
  EXPECT_THAT(GeneratePipeline(stages, {.target = Target::kHlsl}).stages.at(0).text,
              HasSubstr("t_[3] : register(t0, space1)"));
}

const std::string kUniformA = "@group(0) @binding(3) var<uniform> a: vec4f;";
const std::string kUniformB = "@group(1) @binding(0) var<uniform> b: vec4f;";
const std::string kPlainVertex = VertexUsing("", "vec4f()");

TEST(Pipeline, AMismatchOfTheInterfacePointsIntoBothFiles) {
  const char* vertex = R"(struct Out { @builtin(position) p: vec4f,
    @location(0) v: vec2f }
    @vertex fn main() -> Out { return Out(); })";
  for (const auto& [input, words, line] : {std::tuple("@location(1) v: vec2f", "no output", 3U),
                                           std::tuple("@location(0) v: vec3f", "vec3<f32>", 2U),
                                           std::tuple("@location(0) @interpolate(linear) v: vec2f",
                                                      "@interpolate(perspective, center)", 2U)}) {
    const PipelineOutput output =
        CompilePair(vertex, std::string("@fragment fn main(") + input + ") {}");
    ASSERT_EQ(FirstCode(output), "stage-interface");
    EXPECT_TRUE(!output.ok && output.stages.empty());
    const Diagnostic& error = output.diagnostics[0];
    EXPECT_THAT(error.message, HasSubstr(words));
    EXPECT_EQ(error.file, "f.wgsl");
    EXPECT_EQ(error.notes.at(0).file, "v.wgsl");
    EXPECT_EQ(error.notes.at(0).range.start.line, line);
  }
}

TEST(Pipeline, StagesMustAgreeOnABinding) {
  const PipelineOutput output =
      CompilePair(VertexUsing(kUniformA, "a"),
                  FragmentUsing("@group(0) @binding(3) var<storage> s: vec4f;", "s"));
  ASSERT_EQ(FirstCode(output), "binding-conflict");
  EXPECT_EQ(output.diagnostics[0].notes.at(0).file, "v.wgsl");
}

TEST(Pipeline, RefusesStagesThatMakeNoPipeline) {
  const Program program = Program::Parse(
      R"(@fragment fn f() {} @fragment fn g() {} @compute @workgroup_size(1) fn c() {}
    @vertex fn v() -> @builtin(position) vec4f { return vec4f(); })");
  const auto code_of = [](const std::vector<PipelineStage>& stages) {
    return FirstCode(GeneratePipeline(stages));
  };
  EXPECT_EQ(code_of({}), "invalid-option");
  EXPECT_EQ(code_of({{program}}), "pipeline-stage");
  EXPECT_EQ(code_of({{program, "f"}}), "pipeline-stage");
  EXPECT_EQ(code_of({{program, "c"}, {program, "f"}}), "pipeline-stage");
  EXPECT_EQ(code_of({{program}, {program}}), "pipeline-stage");
  EXPECT_EQ(code_of({{program, "w"}}), "unknown-entry-point");
  EXPECT_FALSE(GeneratePipeline(std::vector<PipelineStage>{{program}, {Program::Parse("fn")}}).ok);
  EXPECT_EQ(code_of({{program}, {program, "g"}}), "");
  EXPECT_EQ(code_of({{program, "v"}}), "");
  EXPECT_EQ(code_of({{program, "c"}}), "");
}

TEST(Pipeline, EachStageHasItsOverrides) {
  const Program vertex =
      Program::Parse(VertexUsing("override k: f32; override own: f32;", "vec4(k, own, 0, 0)"));
  const Program fragment = Program::Parse(FragmentUsing("@id(4) override k: f32;", "vec4(k)"));
  const PipelineStage stages[] = {{vertex}, {fragment, "", {{"4", 33}}}};
  const PipelineOutput output =
      GeneratePipeline(stages, {.target = Target::kGlsl, .overrides = {{"k", 11}, {"own", 22}}});
  ASSERT_TRUE(output.ok);
  EXPECT_THAT(output.stages[0].text, HasSubstr("11.0, 22.0"));
  EXPECT_THAT(output.stages[1].text, HasSubstr("33.0"));
  EXPECT_EQ(FirstCode(GeneratePipeline(stages, {.overrides = {{"nobody", 1}}})),
            "unknown-override");
  EXPECT_EQ(FirstCode(GeneratePipeline(stages)), "missing-override");
}

TEST(Pipeline, FlatSlotsAreNumberedAcrossTheStages) {
  const std::string vertex = VertexUsing(kUniformB, "b");
  const std::string fragment = FragmentUsing(kUniformA + kUniformB, "a + b");
  for (const Options& options :
       {Options{.target = Target::kGlsl}, Options{.target = Target::kMsl},
        Options{.target = Target::kHlslFxc, .hlsl_shader_model = Version{5, 0}}}) {
    const PipelineOutput output = CompilePair(vertex, fragment, options);
    EXPECT_THAT(SlotNumbers(output.stages.at(0)), ElementsAre(1));
    EXPECT_THAT(SlotNumbers(output.stages.at(1)), ElementsAre(0, 1));
  }
}

TEST(Pipeline, TheCallersSlotsAreKeptAndMustDiffer) {
  const std::string vertex = VertexUsing(kUniformA, "a");
  const std::string fragment = FragmentUsing(kUniformB, "b");
  const PipelineOutput output =
      CompilePair(vertex, fragment, {.target = Target::kGlsl, .bindings = {{{1, 0}, {0, 0}}}});
  EXPECT_THAT(SlotNumbers(output.stages.at(0)), ElementsAre(1));
  EXPECT_THAT(SlotNumbers(output.stages.at(1)), ElementsAre(0));
  EXPECT_EQ(FirstCode(CompilePair(vertex, fragment, {.bindings = {{{1, 0}, {0, 3}}}})),
            "invalid-option");
}

TEST(Pipeline, AGivenLayoutDecidesTheSlots) {
  const PipelineLayout layout = {{{{{0, 3}, {1, 0}, {3, 3}}}}};
  const PipelineOutput output =
      CompilePair(VertexUsing(kUniformA, "a"), FragmentUsing("", "vec4f()"),
                  {.target = Target::kMsl}, {.layout = layout});
  EXPECT_THAT(SlotNumbers(output.stages.at(0)), ElementsAre(2));
}

TEST(Pipeline, MetalsBuffersKeepClearOfVertexBuffers) {
  const std::string vertex =
      VertexUsing(kUniformA, "a + p + q", "@location(0) p: vec4f, @location(4) q: vec4f");
  const std::string fragment = FragmentUsing(kUniformB, "b");
  Options options = {.target = Target::kMsl};
  EXPECT_THAT(SlotNumbers(CompilePair(vertex, fragment, options).stages.at(0)), ElementsAre(2));

  options.vertex_buffers = {{1, 16, false, {{0, 0, "float32x4"}, {4, 0, "float32x4"}}}};
  options.argument_buffers = {{1, 0}};
  // The uniforms, the immediate block and the vertex buffer.
  EXPECT_THAT(SlotNumbers(CompilePair(vertex, fragment, options).stages.at(0)),
              testing::UnorderedElementsAre(2, 3, 1));
}

TEST(Pipeline, StagesReuseSlotsOnlyWhenATableIsFull) {
  const auto samplers = [](int group) {
    std::string text =
        "@group(2) @binding(0) var t: texture_2d<f32>; fn f() -> vec4f { return vec4f()";
    std::string declarations;
    for (int i = 0; i < 16; ++i) {
      const std::string number = std::to_string(i);
      text += " + textureSampleLevel(t, s" + number + ", vec2f(), 0)";
      declarations += "@group(" + std::to_string(group) + ") @binding(" + number + ") var s" +
                      number + ": sampler;";
    }
    return declarations + text + "; }";
  };
  const PipelineOutput output = CompilePair(
      VertexUsing(samplers(0), "f()"), FragmentUsing(samplers(1), "f()"), {.target = Target::kMsl});
  EXPECT_TRUE(output.ok) << FormatDiagnostics(output.diagnostics);
}

TEST(Pipeline, Direct3d11sWritableSlotsFollowTheRenderTargets) {
  const PipelineOutput output =
      CompilePair(kPlainVertex,
                  "@group(0) @binding(0) var<storage, read_write> s: f32; @fragment fn main() -> "
                  "@location(1) f32 { return s; }",
                  {.target = Target::kHlslFxc, .hlsl_shader_model = Version{5, 0}});
  EXPECT_THAT(SlotNumbers(output.stages.at(1)), ElementsAre(2));
}

TEST(Pipeline, AnExternalTexturesExtraSlotsKeepClearOfTheOtherStage) {
  const std::string vertex = VertexUsing("@group(0) @binding(1) var<uniform> a: vec4f;", "a");
  const std::string fragment =
      FragmentUsing("@group(0) @binding(0) var t: texture_external;", "textureLoad(t, vec2u())");
  EXPECT_THAT(SlotNumbers(CompilePair(vertex, fragment).stages.at(1)), ElementsAre(0, 2, 3));
  EXPECT_THAT(SlotNumbers(CompilePair(vertex, fragment, {.target = Target::kGlsl}).stages.at(0)),
              ElementsAre(1));
  const Options chosen = {.target = Target::kMsl,
                          .external_textures = {{{0, 0}, {0, 5}, {0, 6}, {0, 0}}}};
  EXPECT_THAT(SlotNumbers(CompilePair(vertex, fragment, chosen).stages.at(0)), ElementsAre(1));
}

TEST(Pipeline, HiddenValuesHaveOneOffsetInBothStages) {
  const std::string first = "@group(0) @binding(0) var<storage> a: array<vec4f>;";
  const std::string second = "@group(0) @binding(1) var<storage> b: array<vec4f>;";
  const PipelineOutput output =
      CompilePair(VertexUsing(second, "b[9]"),
                  FragmentUsing(first + second + "var<immediate> k: vec2f;", "a[9] + b[9] * k.x"),
                  {.target = Target::kMsl});
  ASSERT_TRUE(output.ok);
  for (const Output& stage : output.stages) {
    EXPECT_THAT(stage.hidden_values,
                ElementsAre(Field(&HiddenValue::offset, 8), Field(&HiddenValue::offset, 12)));
    EXPECT_EQ(stage.hidden_values.at(0).resource, (BindingPoint{0, 1}));
    EXPECT_EQ(stage.immediate_size, 16U);
  }
  const Options overlapping = {.hidden_values = {{HiddenKind::kBufferSize, 0, {0, 0}},
                                                 {HiddenKind::kBufferSize, 0, {0, 1}}}};
  EXPECT_EQ(FirstCode(CompilePair(VertexUsing(second, "b[9]"), FragmentUsing(first, "a[9]"),
                                  overlapping)),
            "invalid-option");
  EXPECT_EQ(output.stages[0].slots.back().target, output.stages[1].slots.back().target);
}

TEST(Pipeline, ATextureTakesOneUnitWithOneName) {
  const std::string texture = "@group(0) @binding(0) var gl_größe: texture_2d<f32>;";
  const std::string vertex = VertexUsing(texture, "textureLoad(gl_größe, vec2u(), 0)");
  const std::string fragment = FragmentUsing(texture + "@group(0) @binding(1) var s: sampler;",
                                             "textureSample(gl_größe, s, vec2f())");
  Options options = {.target = Target::kGlsl};
  const PipelineOutput planned = CompilePair(vertex, fragment, options);
  ASSERT_TRUE(planned.ok);
  for (const Output& stage : planned.stages) {
    ASSERT_EQ(stage.slots.size(), 1U);
    EXPECT_EQ(stage.slots[0].name, "texture_unit0");
    EXPECT_EQ(stage.slots[0].sampler, (BindingPoint{0, 1}));
  }
  options.combined_samplers = {{{0, 0}, BindingPoint{0, 1}, 0, "mine", 7}};
  const PipelineOutput output = CompilePair(vertex, fragment, options);
  EXPECT_EQ(output.stages.at(0).slots.at(0).name, "mine");
  EXPECT_THAT(SlotNumbers(output.stages.at(0)), ElementsAre(7));
}

TEST(Pipeline, WorkThatOnlyUnreadOutputsNeedIsRemoved) {
  const char* vertex = R"(
    struct Out { @builtin(position) p: vec4f, @location(0) a: f32, @location(1) b: f32, @location(2) c: f32 }
    var<private> kept: f32;
    fn costly(x: f32, result: ptr<function, f32>) { for (var i = 0; i < 9; i++) { *result += cos(x); } }
    @vertex fn main(@location(0) x: f32) -> Out {
      var sum = 0.0;
      costly(x, &sum);
      kept = sqrt(x);
      return Out(vec4(x), sum, kept, exp2(x));
    })";
  const char* fragment = R"(
    struct In { @location(1) b: f32, @location(2) c: f32 }
    @fragment fn main(in: In) -> @location(0) f32 { return in.b; })";
  for (const Target target : {Target::kGlsl, Target::kHlsl, Target::kHlslFxc, Target::kMsl}) {
    const std::string text = CompilePair(vertex, fragment, {.target = target}).stages.at(0).text;
    EXPECT_THAT(text, HasSubstr("sqrt("));
    for (const char* dead : {"costly", "cos(", "exp2(", "location2", "TEXCOORD2", "locn2"}) {
      EXPECT_THAT(text, Not(HasSubstr(dead)));
    }
  }
}

TEST(Pipeline, AnUnreadInputThatAsksForEachSampleStays) {
  const PipelineOutput output =
      CompilePair(R"(
    struct Out { @builtin(position) p: vec4f, @location(0) @interpolate(perspective, sample) v: f32 }
    @vertex fn main() -> Out { return Out(); })",
                  "@fragment fn main(@location(0) @interpolate(perspective, sample) v: f32) {}",
                  {.target = Target::kHlsl});
  for (size_t i = 0; i < 2; ++i) EXPECT_THAT(output.stages.at(i).text, HasSubstr("sample float"));
}

TEST(SlotChoices, TwoResourcesInOneSlotAreRefused) {
  const Program program = Program::Parse(R"(
    @group(0) @binding(0) var<uniform> a: vec4f;
    @group(0) @binding(1) var<uniform> b: vec4f;
    @group(0) @binding(2) var t: texture_2d<f32>;
    @group(0) @binding(3) var s: sampler;
    @group(0) @binding(4) var u: texture_2d<f32>;
    var<immediate> k: f32;
    @fragment fn main() -> @location(0) vec4f { return k * a + b + textureSample(t, s, vec2f()) + textureLoad(u, vec2u(), 0); })");
  const auto code_of = [&](const Options& options) {
    return FirstCode(Generate(program, options));
  };
  for (const Target target :
       {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kHlslFxc, Target::kGlsl}) {
    EXPECT_EQ(code_of({.target = target, .bindings = {{{0, 0}, {0, 9}}, {{0, 1}, {0, 9}}}}),
              "invalid-option");
    // A texture and a sampler are in different tables or, in Vulkan, in one descriptor.
    EXPECT_EQ(code_of({.target = target, .bindings = {{{0, 2}, {0, 9}}, {{0, 3}, {0, 9}}}}), "");
    EXPECT_EQ(code_of({.target = target,
                       .bindings = {{{0, 0}, {0, 9}}},
                       .immediate_binding = BindingPoint{0, 9}}),
              target == Target::kSpirv ? "" : "invalid-option");
  }
  EXPECT_EQ(code_of({.bindings = {{{0, 1}, {0, 2}}}}), "invalid-option");
  EXPECT_EQ(code_of({.target = Target::kHlsl, .bindings = {{{0, 1}, {0, 2}}}}), "");
  EXPECT_EQ(
      code_of(
          {.target = Target::kMsl, .bindings = {{{0, 1}, {0, 2}}}, .argument_buffers = {{0, 0}}}),
      "invalid-option");
  EXPECT_EQ(code_of({.target = Target::kGlsl,
                     .combined_samplers = {{{0, 2}, BindingPoint{0, 3}, 0, "x", 1},
                                           {{0, 4}, {}, 0, "y", 1}}}),
            "invalid-option");
}

TEST(SlotChoices, HiddenValuesThatAreReadTogetherMayNotOverlap) {
  const Program program = Program::Parse(R"(
    @group(0) @binding(0) var<storage, read_write> a: array<u32>;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) n: vec3u) { a[n.x] = 1; })");
  using enum HiddenKind;
  for (const Target target : {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kGlsl}) {
    const auto code_of = [&](const std::vector<HiddenValue>& values) {
      return FirstCode(Generate(program, {.target = target, .hidden_values = values}));
    };
    EXPECT_EQ(code_of({{kNumWorkgroups, 0}, {kBufferSize, 8}}), "invalid-option");
    EXPECT_EQ(code_of({{kNumWorkgroups, 0}, {kNumWorkgroups, 16}}), "invalid-option");
    EXPECT_EQ(code_of({{kNumWorkgroups, 0}, {kBufferSize, 12}, {kFirstVertex, 0}}), "");
  }
}

}  // namespace
}  // namespace umber
