// SPDX-License-Identifier: Apache-2.0
//
// The HLSL oracles' verdicts count only if they tell good HLSL from broken, and run it rightly.
#include <gmock/gmock.h>

#include <cstring>

#include "test/harness/oracle.h"
#include "test/harness/skips.h"

namespace umber::test {
namespace {

class NeedsHlslCompilers : public testing::Test {
 protected:
  void SetUp() override {
    if (!ToolsAreRequired()) GTEST_SKIP() << "needs tools/test --all";
  }
};

class HlslOracleTest : public NeedsHlslCompilers, public testing::WithParamInterface<const char*> {
 protected:
  Shader Compute(std::string text) const {
    Shader shader;
    oracle_->Configure(shader.options);
    shader.output.ok = true;
    shader.output.text = std::move(text);
    shader.output.entry_point = "go";
    shader.output.stage = Stage::kCompute;
    shader.output.version = shader.options.hlsl_shader_model.value_or(Version{6, 0});
    return shader;
  }

  std::unique_ptr<Oracle> oracle_ = MakeOracle(GetParam());
};

TEST_P(HlslOracleTest, RefusesBrokenShaders) {
  const std::string prelude = "RWByteAddressBuffer b : register(u0);\n";
  const std::string go = "[numthreads(1, 1, 1)] void go() ";
  const std::string broken[] = {
      go + "{ b.Store(0, 1u) }",
      go + "{ b.Store(0, missing); }",
      go + "{ uint2 v = b.Load3(0); b.Store2(0, v); }",
      go + "{ uint a[2] = {1, 2}; b.Store(0, a[2]); }",
      go + "{ discard; }",
      "void go() { b.Store(0, 1u); }",
      "uint f() {}" + go + "{ b.Store(0, f()); }",
      "RWByteAddressBuffer c : register(u0);" + go + "{ b.Store(0, c.Load(0)); }",
  };
  std::vector<Shader> shaders = {Compute(prelude + go + "{ b.Store(0, 1u); }")};
  for (const std::string& text : broken) shaders.push_back(Compute(prelude + text));

  const std::vector<Verdict> verdicts = oracle_->Validate(shaders);
  EXPECT_TRUE(verdicts[0].passed()) << verdicts[0].reason;
  for (size_t i = 1; i < shaders.size(); ++i) {
    EXPECT_TRUE(verdicts[i].failed()) << shaders[i].output.text;
  }
}

TEST_P(HlslOracleTest, RunsWithEachKindOfBuffer) {
  Job job;
  job.shaders = {Compute(R"(
    RWByteAddressBuffer result : register(u3);
    ByteAddressBuffer input : register(t2);
    cbuffer Constants : register(b1) { uint4 constants[1]; };
    groupshared uint total;
    [numthreads(4, 1, 1)] void go(uint index : SV_GroupIndex) {
      if (index == 0) total = constants[0].y;
      GroupMemoryBarrierWithGroupSync();
      InterlockedAdd(total, input.Load(4 * index));
      GroupMemoryBarrierWithGroupSync();
      uint2 size;
      input.GetDimensions(size.x);
      result.GetDimensions(size.y);
      if (index == 0) result.Store3(0, uint3(total, size));
    })")};
  const auto add = [&](SlotKind kind, uint32_t slot, std::array<uint32_t, 4> words) {
    job.shaders[0].output.slots.push_back({kind, {0, slot + 4}, {}, {0, slot}, ""});
    Buffer& buffer = job.scene.buffers.emplace_back();
    buffer.point = {0, slot + 4};
    buffer.data.resize(sizeof words);
    std::memcpy(buffer.data.data(), words.data(), sizeof words);
  };
  add(SlotKind::kStorageBuffer, 3, {});
  add(SlotKind::kReadOnlyStorageBuffer, 2, {1, 2, 3, 4});
  add(SlotKind::kUniformBuffer, 1, {0, 100, 0, 0});

  const Readback readback = oracle_->Run({&job, 1})[0];
  ASSERT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
  EXPECT_EQ(readback.buffers[0], (Bytes{110, 0, 0, 0, 16, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0, 0}));
}

INSTANTIATE_TEST_SUITE_P(Compilers, HlslOracleTest,
                         testing::Values("hlsl", "hlsl-fxc", "hlsl-fxc-5.0"));

// Faults of the tools that docs/compiler-faults.md and docs/targets/hlsl.md name. If one of
// these fails, its fault has been mended.
Bytes RunOnFourWords(std::string_view oracle, Version shader_model, const std::string& function) {
  Job job;
  Output& output = job.shaders.emplace_back().output;
  output.text = "RWByteAddressBuffer b : register(u0);" + function;
  output.entry_point = "go";
  output.stage = Stage::kCompute;
  output.version = shader_model;
  output.compiler_flags = {"-Gis", "-O0"};
  if (shader_model >= Version{6, 2}) output.compiler_flags.emplace_back("-enable-16bit-types");
  output.slots.emplace_back().kind = SlotKind::kStorageBuffer;
  job.scene.buffers.emplace_back().data.resize(16);
  const Readback readback = MakeOracle(oracle)->Run({&job, 1})[0];
  EXPECT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
  return readback.buffers.at(0);
}

using HlslToolFault = NeedsHlslCompilers;

// The space before the arguments keeps the oracle from seeing the call, and skipping the shader.
TEST_F(HlslToolFault, DxcCutsWideAtomicsShortInSpirv) {
  const Bytes bytes = RunOnFourWords("hlsl", {6, 6}, R"(
    [numthreads(1, 1, 1)] void go() { b.InterlockedMax64 (0, 0x200000001ull); })");
  EXPECT_EQ(bytes[0], 1);
  EXPECT_EQ(bytes[4], 0);  // Should be 2.
}

TEST_F(HlslToolFault, DxcLosesNeighboringHalvesInSpirv) {
  const Bytes bytes = RunOnFourWords("hlsl", {6, 2}, R"(
    [numthreads(2, 1, 1)] void go(uint i : SV_GroupIndex) { b.Store<float16_t>(2 * i, 2.0h); })");
  EXPECT_EQ(bytes[1] + bytes[3], 0x40);  // Each should be 0x40.
}

TEST_F(HlslToolFault, FxcReordersOverlappingStores) {
  const Bytes bytes = RunOnFourWords("hlsl-fxc", {5, 1}, R"(
    [numthreads(1, 1, 1)] void go() { b.Store4(0, uint4(6, 7, 3, 5)); b.Store(8, 8); b.Store(0, 9); })");
  EXPECT_EQ(bytes[8], 3);  // Should be 8.
}

TEST_F(HlslToolFault, FxcMovesAStorePastALoad) {
  const Bytes bytes = RunOnFourWords("hlsl-fxc", {5, 1}, R"(
    [numthreads(1, 1, 1)] void go() {
      b.Store(0, 1); uint x = b.Load(0); b.Store(4, 7); b.Store(12, x);
    })");
  EXPECT_EQ(bytes[12], 0);  // Should be 1.
}

TEST_F(HlslToolFault, FxcTakesADifferenceForASum) {
  const Bytes bytes = RunOnFourWords("hlsl-fxc", {5, 1}, R"(
    [numthreads(1, 1, 1)] void go() {
      uint n; b.GetDimensions(n); n /= 4; b.Store(0, min(n + 100, n - 1));
    })");
  EXPECT_EQ(bytes[0], 104);  // Should be 3.
}

}  // namespace
}  // namespace umber::test
