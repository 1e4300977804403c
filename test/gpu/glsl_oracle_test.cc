// SPDX-License-Identifier: Apache-2.0
//
// The GLSL oracle's verdicts count only if it tells good GLSL from broken, and runs it right.
#include "test/harness/gl/oracle.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

namespace umber::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Shader Glsl(Stage stage, std::string text, std::vector<Slot> slots = {}) {
  Shader shader;
  shader.output.ok = true;
  shader.output.stage = stage;
  shader.output.text = std::move(text);
  shader.output.entry_point = "main";
  shader.output.slots = std::move(slots);
  return shader;
}

template <typename T>
std::vector<T> As(const Bytes& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

// Runs a compute shader on two words at storage binding 0.
std::vector<uint32_t> Dispatch(const std::string& text) {
  Job job;
  job.shaders = {Glsl(Stage::kCompute, text, {{SlotKind::kStorageBuffer, {}, {}, {}, "Out"}})};
  job.scene.buffers.emplace_back().data = Bytes(8);
  const Readback result = MakeGlslOracle()->Run({&job, 1}).front();
  EXPECT_TRUE(result.verdict.passed()) << result.verdict.reason;
  return result.buffers.empty() ? std::vector<uint32_t>{} : As<uint32_t>(result.buffers[0]);
}

TEST(GlslOracle, BlamesOnlyTheBrokenShadersOfABatch) {
  const Shader shaders[] = {
      Glsl(Stage::kVertex, "#version 300 es\nvoid main() { gl_Position = vec4(0.0); }"),
      Glsl(Stage::kVertex, "#version 310 es\nvoid main() { float f = 1; }"),
      Glsl(Stage::kFragment, "#version 460\nvoid main() { float f = 1; }"),
      Glsl(Stage::kFragment, "#version 300 es\nvoid main() { int i = bitCount(1); }"),
      // Only a linker sees that the workgroup size is missing.
      Glsl(Stage::kCompute, "#version 310 es\nvoid main() {}"),
  };
  const std::vector<Verdict> verdicts = MakeGlslOracle()->Validate(shaders);
  EXPECT_TRUE(verdicts[0].passed()) << verdicts[0].reason;
  EXPECT_THAT(verdicts[1].reason, HasSubstr("cannot convert"));
  EXPECT_TRUE(verdicts[2].passed()) << verdicts[2].reason;
  EXPECT_THAT(verdicts[3].reason, HasSubstr("bitCount"));
  EXPECT_THAT(verdicts[4].reason, HasSubstr("Mesa's linker"));
}

TEST(GlslOracle, Dispatches) {
  for (const std::string version : {"310 es", "450"}) {
    EXPECT_THAT(Dispatch("#version " + version + R"(
      layout(local_size_x = 4) in;
      layout(std430, binding = 0) buffer Out { uint words[]; };
      void main() {
        atomicAdd(words[0], gl_LocalInvocationIndex);
        words[1] = uint(words.length());
      })"),
                ElementsAre(6, 2));
  }
}

TEST(GlslOracle, DispatchesF16ThroughVulkan) {
  EXPECT_THAT(Dispatch(R"(#version 450
    #extension GL_AMD_gpu_shader_half_float : require
    layout(local_size_x = 1) in;
    layout(std430, binding = 0) buffer Out { f16vec2 halves; };
    void main() { halves += f16vec2(1.0hf, -2.0hf); })"),
              ElementsAre(0xc0003c00, 0));
}

TEST(GlslOracle, CompilesWhatItCannotRun) {
  const auto draw = [](const std::string& statement) {
    Job job;
    job.shaders = {
        Glsl(Stage::kVertex, "#version 450\nvoid main() { gl_Position = vec4(0.0); }"),
        Glsl(Stage::kFragment,
             "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
             "void main() { " +
                 statement + " }")};
    job.scene.draw.emplace();
    return MakeGlslOracle()->Run({&job, 1}).front().verdict;
  };
  EXPECT_THAT(draw("float16_t h = 1.0hf;").reason, HasSubstr("llvmpipe lacks"));
  EXPECT_THAT(draw("float16_t h = missing;").reason, HasSubstr("undeclared"));
}

TEST(GlslOracle, DrawsWithATextureBoundByName) {
  Job job;
  job.shaders = {Glsl(Stage::kVertex, R"(#version 300 es
      void main() {
        gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
      })"),
                 Glsl(Stage::kFragment, R"(#version 300 es
      uniform highp usampler2D image;
      layout(location = 0) out highp uvec4 color;
      void main() { color = texelFetch(image, ivec2(gl_FragCoord.xy), 0) + 10u; })",
                      {{SlotKind::kTexture, {}, {}, {0, 3}, "image"}})};
  job.shaders[1].output.version = {3, 0};
  Texture& texture = job.scene.textures.emplace_back();
  texture.format = Format::kR32Uint;
  texture.size = {1, 2, 1};
  texture.data = {1, 0, 0, 0, 2, 0, 0, 0};
  Draw& draw = job.scene.draw.emplace();
  draw.width = 1;
  draw.height = 2;
  draw.colors = {Format::kR32Uint};
  draw.depth = true;

  const Readback result = MakeWebGlOracle()->Run({&job, 1}).front();
  ASSERT_TRUE(result.verdict.passed()) << result.verdict.reason;
  EXPECT_THAT(As<uint32_t>(result.colors[0]), ElementsAre(11, 12));
  EXPECT_THAT(As<float>(result.depth), ElementsAre(0.5f, 0.5f));
}

}  // namespace
}  // namespace umber::test
