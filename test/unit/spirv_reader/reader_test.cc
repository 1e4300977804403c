// SPDX-License-Identifier: Apache-2.0
//
// What the reader of SPIR-V declares, refuses and reports. test/gpu checks the values.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "test/harness/system.h"
#include "umber/generate.h"
#include "umber/spirv_reader.h"
#include "umber/spirv_tools.h"
#include "umber/umber_c.h"

namespace umber::test {
namespace {

std::vector<uint32_t> FromGlsl(const std::string& stage, const std::string& source,
                               const char* flag = "-V") {
  const TempDir folder;
  WriteFile(folder.File("a." + stage), "#version 460\n" + source);
  const Exit exit =
      RunCommand({.arguments = {"glslangValidator", "-V", flag, "-o", "a.spv", "a." + stage},
                  .directory = folder.path()});
  EXPECT_TRUE(exit.ok()) << exit.out;
  const std::string bytes = ReadFile(folder.File("a.spv")).value_or("");
  std::vector<uint32_t> words(bytes.size() / 4);
  bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * 4);
  return words;
}

// The diagnostics and the WGSL, which must be valid and compile, hold each of `pieces`.
void ExpectRead(const std::vector<uint32_t>& words, const std::vector<std::string>& pieces,
                const SpirvOptions& options = {}) {
  const Program program = Program::FromSpirv(words, options);
  const std::string text = FormatDiagnostics(program.diagnostics()) + std::string(program.source());
  for (const std::string& piece : pieces)
    EXPECT_NE(text.find(piece), std::string::npos) << piece << " in\n" << text;
  if (!program.ok()) return;
  EXPECT_TRUE(Program::Parse(program.source(), options.parse).ok()) << text;
  const Outputs all = GenerateAll(program);
  EXPECT_TRUE(all.ok) << FormatDiagnostics(all.diagnostics);
  // The oldest SPIRV-Tools that Umber builds with has no cooperative matrices.
  if (text.find("enable subgroup_matrix") != std::string::npos) return;
  for (const Output& output : all.outputs) EXPECT_TRUE(ValidateSpirv(output.spirv).ok) << text;
}

SpirvOptions OptionsWith(std::initializer_list<std::pair<const char*, const char*>> settings) {
  SpirvOptions options;
  for (const auto& [name, value] : settings)
    EXPECT_TRUE(SetSpirvOption(options, name, value).ok) << name;
  return options;
}

TEST(SpirvReader, OnlyAddedSamplersGetNewBindings) {
  const auto words = FromGlsl("frag", R"(
    layout(binding = 1) uniform sampler2D color; layout(binding = 2) uniform sampler2DArrayShadow shadow;
    layout(binding = 3) uniform texture2D depth; layout(binding = 4) uniform sampler both;
    layout(binding = 5) uniform sampler2D layers[3]; layout(binding = 6) uniform samplerCubeShadow cube;
    layout(location = 0) in vec4 p; layout(location = 1) flat in int i; layout(location = 0) out vec4 o;
    vec4 tap(sampler2D s, vec2 at) { return textureOffset(s, at, ivec2(1, -1), 0.5); }
    void main() {
      o = tap(color, p.xy) + tap(layers[i], p.xy) + textureProjLod(layers[1], p, 1) + textureGrad(color, p.xy, p.zw, p.wz);
      o += textureLod(sampler2D(depth, both), p.xy, 0) + textureProj(sampler2DShadow(depth, both), p) + texture(shadow, p);
      if (i > 0) o += texture(cube, p) + textureGather(shadow, p.xyz, 0.5) + textureGather(color, p.xy, 2) + fwidth(p);
      o += texelFetchOffset(color, ivec2(i), 0, ivec2(1)) + textureSize(shadow, 0).z + textureQueryLevels(color);
      o += textureLod(sampler2DShadow(depth, both), p.xyz, p.w);
    })");
  ExpectRead(
      words,
      {"diagnostic(off, derivative_uniformity);", "@binding(1) var color: texture_2d<f32>",
       "@binding(301) var color_sampler: sampler;",
       "@binding(2) var shadow: texture_depth_2d_array",
       "@binding(602) var shadow_sampler: sampler_comparison",
       "@binding(3) var depth: texture_depth_2d", "@binding(4) var both: sampler;",
       "@binding(604) var both_comparison", "@binding(37) var layers_2:", "spirv-approximation"});
  ExpectRead(words, {"@binding(51) var color_sampler", "@binding(25) var layers_2:"},
             OptionsWith({{"sampler_binding_offset", "50"}, {"array_binding_stride", "10"}}));
}

TEST(SpirvReader, ImagesTakeTheirAccessFromUseAndFormatsFromOptions) {
  const auto words = FromGlsl("frag", R"(
    layout(binding = 0) uniform writeonly image2D plain; layout(binding = 1, r32i) uniform iimageCubeArray cubes;
    layout(binding = 2, input_attachment_index = 0) uniform subpassInput last; layout(binding = 3) uniform sampler2DMS many;
    void main() {
      imageStore(plain, imageSize(cubes).xz, subpassLoad(last) + texelFetch(many, ivec2(0), textureSamples(many) - 1));
      imageStore(cubes, ivec3(1), imageLoad(cubes, ivec3(gl_FragCoord.xyz)));
    })");
  ExpectRead(words, {"unsupported-spirv", "without a format; name one for binding 0:0"});
  ExpectRead(words,
             {"texture_storage_2d<rgba16float, write>",
              "texture_storage_2d_array<r32sint, read_write>", "texture_depth_multisampled_2d"},
             OptionsWith({{"image_format", "rgba8unorm"},
                          {"image_format", "0:0=rgba16float"},
                          {"depth_texture", "0:3"}}));
  ExpectRead(words, {"'rgb' is not a texel format"}, OptionsWith({{"image_format", "rgb"}}));
}

TEST(SpirvReader, StageVariablesAreFlattened) {
  const auto vertex = FromGlsl("vert", R"(
    layout(location = 1) in mat2 m; layout(location = 0) out Block { int id; centroid vec2 uv[2]; } o;
    layout(location = 5) noperspective out float unused; layout(push_constant) uniform P { vec4 at; } p;
    invariant gl_Position;
    void place() { gl_Position = p.at; gl_ClipDistance[1] = 1; }
    void main() { place(); gl_PointSize = 2; if (gl_VertexIndex == gl_BaseVertex) return; o.uv[1] = m[0]; })");
  ExpectRead(vertex,
             {"@location(2) m_1: vec2f", "@location(0) @interpolate(flat) id: i32",
              "@location(2) @interpolate(perspective, centroid) uv_1",
              "@location(5) @interpolate(linear) unused", "@builtin(position) @invariant",
              "enable clip_distances;", "var<immediate> p", "PointSize is dropped", "BaseVertex"});
  ExpectRead(vertex,
             {"gl_Position * vec4f(1.0, -1.0, 1.0, 1.0)", "@group(2) @binding(7) var<uniform> p"},
             OptionsWith({{"flip_y", "true"}, {"push_constant_buffer", "2:7"}}));
  ExpectRead(FromGlsl("frag", R"(layout(early_fragment_tests) in;
    layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;
    void main() { gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_PrimitiveID; b = vec4(gl_FrontFacing); })"),
             {"@blend_src(0) a", "@blend_src(1) b", "@builtin(sample_mask)", "EarlyFragmentTests"});
}

TEST(SpirvReader, WritesWhatAnAuthorWould) {
  const auto words = FromGlsl("frag", R"(layout(binding = 0) buffer B { mat2 list[]; };
    layout(location = 0) in vec2 p; layout(location = 0) out vec2 color;
    void main() { color = (list[0] + list[1]) * p / p.x - 0.1 + float(floatBitsToUint(p.y) & 0xFF000000u); })");
  ExpectRead(
      words,
      {"var<storage, read> list: array<mat2x2f>;",
       "return (list[0] + list[1]) * p / p.x - 0.1 + f32(bitcast<u32>(p.y) & 0xff000000u);"});
  ExpectRead(FromGlsl("comp", R"(layout(constant_id = 0) const int w = 0;
    layout(push_constant) uniform P { int w, h; } p; layout(binding = 0) buffer B { int d[]; };
    void main() { for (int i = 0; i < (w == 0 ? p.w : w) && d[i] != 0; ++i) d[i] = 1; })"),
             {"for (var i = 0; i < select(w, p.w, w == 0) && d[i] != 0; i++) {"});
}

TEST(SpirvReader, AKillUnwindsItsCallersIfALoopCouldTell) {
  const std::string test =
      "layout(location = 0) in float x; float test(float v) { if (v > x) discard; return v + 1; }";
  ExpectRead(FromGlsl("frag", test + "void main() { float v = test(0); for (;; v = test(v)) {} }"),
             {"killed = true;\n    return 0.0;", "if killed {\n    return;", "; !killed; "});
  ExpectRead(FromGlsl("frag", test + "void main() { test(0); }"), {"discard;\n  }"});
}

TEST(SpirvReader, SpecializationConstantsBecomeOverridesUnlessTheySizeAnArray) {
  const auto words = FromGlsl("comp", R"(layout(local_size_x_id = 2) in;
    layout(constant_id = 0) const int kSize = 3; layout(constant_id = 1) const uint kTile = 4;
    layout(constant_id = 5) const float kUnused = 0.5; layout(constant_id = 6) const bool kOn = true;
    shared float tile[kTile * 2]; layout(binding = 0) buffer B { float f; };
    void main() { f = kSize; float a[kSize > 2 && kOn ? (-kSize * -2 + 1) % 4 << 1 : 1]; a[1] = f; tile[kTile] = a[1]; f = tile[1]; })");
  ExpectRead(words, {"frozen-spec-constant", "@id(1) override kTile: u32 = 4u;", "array<f32, 6>",
                     "f = f32(3i);", "@id(5) override kUnused", "@id(2) override"});
  ExpectRead(
      words, {"array<f32, 2>"},
      OptionsWith({{"spec_constant", "0=4"}, {"spec_constant", "5=2"}, {"spec_constant", "6=1"}}));
}

TEST(SpirvReader, ARefusalNamesTheFeatureTheInstructionAndTheLine) {
  const std::string source =
      "layout(binding = 0) buffer B { double d; float f; };\nvoid main() {\n f = 1;\n d = f;\n}";
  for (const char* flag : {"-g", "-gVS"})
    ExpectRead(FromGlsl("comp", source, flag),
               {"a.comp:5:", "64-bit floats unless 'shader_f64' is allowed (Op"});
  ExpectRead(FromGlsl("comp",
                      "layout(local_size_x = 2) in;\nvoid main() {\nif (gl_LocalInvocationID.x == "
                      "0)\nbarrier(); }",
                      "-g"),
             {"a.comp:5:", "barrier-uniformity", "OpControlBarrier"});
  ExpectRead(
      FromGlsl("geom", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}"),
      {"stages other than"});
  ExpectRead(FromGlsl("vert", "layout(binding = 0) buffer B { int i; }; void main() { i = 1; }"),
             {"from a vertex shader"});
  ExpectRead(FromGlsl("frag", "void main() { gl_FragDepth = gl_PointCoord.x; }"), {"PointCoord"});
  ExpectRead(FromGlsl("comp",
                      "layout(binding = 0, r32i) uniform iimage2D i; void main() { "
                      "imageAtomicAdd(i, ivec2(0), 1); }"),
             {"image atomics"});
}

TEST(SpirvReader, SizesThatAHostMustSetMayBeZero) {
  const auto words = FromGlsl("comp", R"(layout(local_size_x_id = 9) in;
    layout(constant_id = 0) const int kW = 0; layout(constant_id = 1) const int kH = 0;
    layout(constant_id = 2) const int kD = 0; layout(constant_id = 3) const uint kN = 3;
    const uvec3 kTwice = uvec3(kN, 5, 7).zxy * 2u;
    shared float tile[kW * kH]; layout(binding = 0) buffer B { float f; };
    void main() { float a[kD * kD]; float b[kTwice.y]; a[0] = b[0] = f / kW; tile[kH] = a[0] + b[0]; })");
  ExpectRead(words, {"override tile_size: i32 = max(kW * kH, 1);", "var a: array<f32, 1>",
                     "var b: array<f32, 6>", "@workgroup_size(workgroup_size_x, 1, 1)"});
}

TEST(SpirvReader, ALoneMemoryBarrierJoinsTheControlBarriers) {
  const std::string start = "layout(binding = 0) buffer B { int i; }; void main() { ";
  const std::string fence = "if (gl_LocalInvocationID.x == 0) { i = 1; memoryBarrierBuffer(); }";
  ExpectRead(FromGlsl("comp", start + "for (int n = 0; n < 2; ++n) { barrier(); " + fence + "}}"),
             {"storageBarrier();\n    workgroupBarrier();", "spirv-approximation"});
  ExpectRead(FromGlsl("comp", start + fence + "atomicAdd(i, 1); }"), {"among atomics"});
}

const SpirvOptions kNative = {.parse = {.allowed_extensions = ExtensionSet::All()}};

TEST(SpirvReader, BindingArraysAndTexelAtomicsNeedTheirExtensions) {
  const std::string start = R"(#extension GL_EXT_nonuniform_qualifier : require
    layout(early_fragment_tests) in; layout(location = 0) flat in int i; layout(location = 0) out vec4 o;
    layout(binding = 0) uniform sampler2D all[]; layout(binding = 1) buffer B { vec4 v; } some[4];
    layout(binding = 2, r32i) uniform iimage2D counts; void main() { )";
  const auto words =
      FromGlsl("frag", start + R"(o = texture(all[nonuniformEXT(i)], vec2(0)) + some[i].v;
    imageAtomicMax(counts, ivec2(i), 3); })");
  ExpectRead(words, {"unbounded arrays of resources unless 'wgpu_binding_array' is allowed"});
  ExpectRead(words,
             {"@binding(300) var all_sampler: binding_array<sampler>;", "binding_array<B, 4>",
              "textureSample(all_1[i], all_sampler[i], ", "some[i].v", "@early_depth_test(force)",
              "<r32sint, atomic>", "textureAtomicMax(counts, vec2i(i), 3);"},
             kNative);
  ExpectRead(FromGlsl("frag", start + "o.x = imageAtomicAdd(counts, ivec2(0), 1); }"),
             {"the result of an image atomic"}, kNative);
  ExpectRead(FromGlsl("vert", "void main() { gl_Position = vec4(gl_DrawID); }"),
             {"@builtin(draw_index)"}, kNative);
}

TEST(SpirvReader, RayQueriesNeedTheirExtension) {
  const auto words = FromGlsl("comp", R"(#extension GL_EXT_ray_query : require
    layout(binding = 0) uniform accelerationStructureEXT scene; layout(binding = 1) buffer B { float t; int id; };
    void main() {
      rayQueryEXT q; rayQueryInitializeEXT(q, scene, 1, 255, vec3(0), 0.5, vec3(1), 9);
      while (rayQueryProceedEXT(q)) {
        if (rayQueryGetIntersectionTypeEXT(q, false) == 0) rayQueryConfirmIntersectionEXT(q);
        else if (t > 0) rayQueryGenerateIntersectionEXT(q, t); else rayQueryTerminateEXT(q);
      }
      t = rayQueryGetIntersectionTEXT(q, true); id = rayQueryGetIntersectionInstanceIdEXT(q, true);
    })");
  ExpectRead(words, {"ray queries unless 'wgpu_ray_query' is allowed"});
  ExpectRead(words,
             {"var q: ray_query;", "RayDesc(1u, 255u, 0.5, 9.0, vec3f(0.0), vec3f(1.0))",
              "while rayQueryProceed(&q) {", "rayQueryGetCandidateIntersection(&q).kind / 2u == 0u",
              "i32(rayQueryGetCommittedIntersection(&q).instance_index)"},
             kNative);
}

TEST(SpirvReader, CooperativeMatricesAreSubgroupMatrices) {
  const Program original = Program::Parse(R"(enable subgroup_matrix;
    @group(0) @binding(0) var<storage, read_write> data: array<i32>;
    @compute @workgroup_size(32) fn main() {
      let left = subgroupMatrixLoad<subgroup_matrix_left<i8, 32, 16>, col_major>(&data, 0, 16);
      let sum = subgroupMatrixMultiplyAccumulate(left, subgroup_matrix_right<i8, 8, 32>(2), subgroup_matrix_result<i32, 8, 16>());
      subgroupMatrixStore<row_major>(&data, 0, subgroupMatrixScalarMultiply(subgroupMatrixScalarAdd(sum, 5), 3), 8);
    })",
                                          kNative.parse);
  const Output output = Generate(original);
  ASSERT_TRUE(output.ok) << FormatDiagnostics(original.diagnostics());
  ExpectRead(output.spirv, {"cooperative matrices unless 'subgroup_matrix' is allowed"});
  ExpectRead(output.spirv,
             {"subgroupMatrixLoad<subgroup_matrix_left<i8, 32, 16>, col_major>(&data, ",
              "subgroupMatrixStore<row_major>(&data, ", "subgroupMatrixScalarAdd("},
             kNative);
}

std::vector<uint32_t> SmallestModule() {
  return AssembleSpirv(R"(; Version: 1.6
    OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main "fn"
    OpExecutionMode %main LocalSize 1 2 3 %void = OpTypeVoid %type = OpTypeFunction %void
    %main = OpFunction %void None %type %entry = OpLabel OpReturn OpFunctionEnd)")
      .words;
}

TEST(SpirvReader, TakesEitherByteOrderAndRefusesBrokenModules) {
  std::vector<uint32_t> words = SmallestModule();
  for (size_t size = 0; size < words.size(); ++size)
    EXPECT_FALSE(Program::FromSpirv({words.data(), size}).ok());
  ExpectRead({1, 2, 3}, {"invalid-spirv"});
  ExpectRead({words[0], words[1], 0, UINT32_MAX, 0}, {"spirv-limit"});
  for (uint32_t& word : words) word = __builtin_bswap32(word);
  ExpectRead(words, {"renamed-entry-point", "@workgroup_size(1, 2, 3)\nfn fn_1()"});
  EXPECT_FALSE(AssembleSpirv("OpNothing").ok);
}

TEST(SpirvReader, RefusesAVariableThatIsItsOwnLength) {
  const auto assembled = AssembleSpirv(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %array = OpTypeArray %uint %shared
    %pointer = OpTypePointer Workgroup %array
    %shared = OpVariable %pointer Workgroup
    %main = OpFunction %void None %signature
    %start = OpLabel
    %all = OpLoad %array %shared
    OpReturn
    OpFunctionEnd)");
  ASSERT_TRUE(assembled.ok);
  ExpectRead(assembled.words, {"spirv-limit", "the nesting of"});
}

// Whatever the damage, the result is a diagnostic or a valid program.
TEST(SpirvReader, SurvivesAChangeToAnyWord) {
  const auto words =
      FromGlsl("frag", R"(struct S { mat2 m; int a[2]; }; layout(binding = 0) buffer B { S s; };
    layout(binding = 1) uniform sampler2D t; layout(location = 0) out vec4 o;
    int f(inout S x) { for (int i = 0; i < 2; ++i) switch (x.a[i]) { case 1: x.m[i].y++; default: continue; } return 1; }
    void main() { S x = s; o = texture(t, x.m[f(x)]).wzyx; atomicAdd(s.a[1], 1); })");
  for (size_t at = 0; at < words.size(); ++at) {
    for (const uint32_t step : {1U, UINT32_MAX, 0x10000U}) {
      std::vector<uint32_t> changed = words;
      changed[at] += step;
      const Program program = Program::FromSpirv(changed);
      EXPECT_EQ(std::ranges::count(program.diagnostics(), "internal-error", &Diagnostic::code), 0)
          << at;
      EXPECT_TRUE(program.ok() ? Program::Parse(program.source()).ok()
                               : !program.diagnostics().empty())
          << at;
    }
  }
}

TEST(SpirvReader, IsReachedFromC) {
  UmberOptions* options = umber_options_create();
  EXPECT_EQ(umber_options_set_spirv(options, "flip_y", "true"), nullptr);
  for (const char* name :
       {"flip_y", "push_constant_buffer", "image_format", "depth_texture", "spec_constant",
        "sampler_binding_offset", "array_binding_stride", "unknown"}) {
    EXPECT_NE(umber_options_set_spirv(options, name, "x=y"), nullptr) << name;
  }
  const std::vector<uint32_t> words = SmallestModule();
  UmberProgram* program = umber_program_from_spirv(words.data(), words.size(), options);
  EXPECT_TRUE(umber_program_ok(program));
  umber_program_release(program);
  umber_options_release(options);
}

TEST(SpirvTools, KnowMaximalReconvergence) {
  Options options;
  options.maximal_reconvergence = true;
  const Output output =
      Generate(Program::Parse("@compute @workgroup_size(1) fn main() {}"), options);
  EXPECT_TRUE(ValidateSpirv(output.spirv).ok);
  EXPECT_NE(DisassembleSpirv(output.spirv).text.find("MaximallyReconvergesKHR"), std::string::npos);
}

}  // namespace
}  // namespace umber::test
