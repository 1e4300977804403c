// SPDX-License-Identifier: Apache-2.0
//
// The HLSL oracles' verdicts count only if they tell good HLSL from broken, and run it rightly.
#include <gmock/gmock.h>

#include <cstdlib>
#include <cstring>

#include "test/harness/oracle.h"

namespace umber::test {
namespace {

class HlslOracleTest : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (std::getenv("UMBER_ORACLES") == nullptr) GTEST_SKIP() << "needs tools/test --all";
  }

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

// The reason that the oracle skips 64-bit atomics. If this fails, it need not.
TEST_P(HlslOracleTest, DxcCutsWideAtomicsShortInSpirv) {
  if (GetParam() != std::string_view("hlsl")) GTEST_SKIP() << "is about DXC";
  Job job;
  job.shaders = {Compute(R"(
    RWByteAddressBuffer result : register(u0);
    [numthreads(1, 1, 1)] void go() { result.InterlockedMax64(0, 0x200000001ull); })")};
  job.shaders[0].output.version = {6, 6};
  job.shaders[0].output.slots = {{SlotKind::kStorageBuffer, {}, {}, {}, ""}};
  job.scene.buffers.emplace_back().data.resize(8);

  const Readback readback = oracle_->Run({&job, 1})[0];
  ASSERT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
  EXPECT_EQ(readback.buffers[0], (Bytes{1, 0, 0, 0, 0, 0, 0, 0}));
}

INSTANTIATE_TEST_SUITE_P(Compilers, HlslOracleTest,
                         testing::Values("hlsl", "hlsl-fxc", "hlsl-fxc-5.0"));

}  // namespace
}  // namespace umber::test
