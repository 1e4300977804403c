// SPDX-License-Identifier: Apache-2.0
//
// Reflection lists each texture whose counts the generated code asks its host for.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "umber/reflection.h"

namespace umber {
namespace {

TEST(TextureCounts, AreThoseThatGlslEsReads) {
  for (const char* use :
       {"textureLoad(t, vec2(0), 0)", "textureLoad(t, vec2(0), 1)", "textureLoad(t, vec2(0), n)",
        "textureDimensions(t)", "textureDimensions(t, 0)", "textureDimensions(t, n)", "load(t)",
        "textureNumLevels(t)", "textureSampleLevel(t, s, vec2f(), f32(n))", "textureNumSamples(m)",
        "textureLoad(m, vec2(0), 0)", "textureLoad(m, vec2(0), n)"}) {
    SCOPED_TRACE(use);
    const Program program = Program::Parse(std::string(R"(
      @group(0) @binding(0) var t: texture_2d<f32>;
      @group(0) @binding(1) var m: texture_multisampled_2d<f32>;
      @group(0) @binding(2) var s: sampler;
      @group(0) @binding(3) var<storage, read_write> n: u32;
      fn load(p: texture_2d<f32>) -> vec4f { return textureLoad(p, vec2(0), n); }
      @compute @workgroup_size(1) fn k() { var result = )") +
                                           use + "; }");
    const Output output = Generate(program, {.target = Target::kGlsl});
    ASSERT_TRUE(output.ok);
    const auto count = [&](HiddenKind kind) {
      return static_cast<size_t>(
          std::ranges::count(output.hidden_values, kind, &HiddenValue::kind));
    };
    const EntryPointInfo entry = Reflect(program).entry_points.at(0);
    EXPECT_EQ(entry.level_count_textures.size(), count(HiddenKind::kTextureLevels));
    EXPECT_EQ(entry.sample_count_textures.size(), count(HiddenKind::kTextureSamples));
  }
}

}  // namespace
}  // namespace umber
