// SPDX-License-Identifier: Apache-2.0
#include <gmock/gmock.h>

#include <string>

#include "umber/generate.h"

namespace umber {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

constexpr char kPlain[] = "@compute @workgroup_size(1) fn main() {}";

Output HlslOf(const std::string& source, Target target, Options options = {}) {
  options.target = target;
  Output output = Generate(Program::Parse(source), options);
  EXPECT_TRUE(output.ok);
  return output;
}

TEST(HlslFlags, FxcIsStrictAndBarelyOptimizes) {
  EXPECT_THAT(HlslOf(kPlain, Target::kHlslFxc).compiler_flags, ElementsAre("-Gis", "-O0"));
  Options options;
  options.workarounds = {"unoptimized_fxc", "no_ieee_strictness"};
  EXPECT_THAT(HlslOf(kPlain, Target::kHlslFxc, options).compiler_flags, ElementsAre("-Od"));
}

TEST(HlslFlags, DxcSkipsItsFaultyPasses) {
  EXPECT_THAT(HlslOf(kPlain, Target::kHlsl).compiler_flags,
              ElementsAre("-Gis", "-opt-disable", "structurize-loop-exits-for-unroll",
                          "-opt-disable", "gvn"));
  Options options;
  options.hlsl_shader_model = Version{6, 6};
  EXPECT_THAT(HlslOf(kPlain, Target::kHlsl, options).compiler_flags, Not(Contains("gvn")));
}

TEST(HlslFlags, F16NeedsItsTypes) {
  const std::string source =
      "enable f16; var<private> h: f16; @compute @workgroup_size(1) fn main() { h += 1; }";
  EXPECT_THAT(HlslOf(source, Target::kHlsl).compiler_flags, Contains("-enable-16bit-types"));
}

TEST(HlslFlags, AVetoLowersTheShaderModelUnlessItIsNeeded) {
  Options options;
  options.hlsl_shader_model = Version{6, 6};
  options.workarounds = {"veto_shader_model_6_6"};
  EXPECT_EQ(HlslOf(kPlain, Target::kHlsl, options).version, (Version{6, 5}));
  const std::string sized =
      "enable subgroups, subgroup_size_control;"
      "@compute @workgroup_size(16) @subgroup_size(16) fn main() {}";
  EXPECT_EQ(HlslOf(sized, Target::kHlsl, options).version, (Version{6, 6}));
}

}  // namespace
}  // namespace umber
