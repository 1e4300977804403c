// SPDX-License-Identifier: Apache-2.0
//
// The MSL oracle's verdict counts only if it accepts good MSL, refuses broken MSL and runs kernels.
#include "test/harness/msl/oracle.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Shader MetalShader(const std::string& text) {
  Shader shader;
  shader.output.text = "#include <metal_stdlib>\nusing namespace metal;\n" + text;
  return shader;
}

// Clang cannot overload on address spaces that are defined away, so only `thread` methods stay.
std::string WithoutAddressSpaceOverloads(const std::string& text) {
  std::string result;
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(text, '\n'))) {
    if (absl::StrContains(line, "operator[]") && !absl::StrContains(line, " thread {")) continue;
    result += line + "\n";
  }
  return result;
}

TEST(MslOracle, AcceptsTintsOutput) {
  const std::string path = SharedPath("corpus/known-good-msl.jsonl.gz");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
  const Exit corpus = RunCommand({.arguments = {"gzip", "-dc", path}});
  ASSERT_TRUE(corpus.ok()) << corpus.err;

  std::vector<Shader> shaders;
  std::vector<std::string> ids;
  for (const auto line : absl::StrSplit(corpus.out, '\n', absl::SkipEmpty())) {
    const auto json = nlohmann::json::parse(line);
    // Each entry point is a file of its own; before the first are Tint's warnings.
    const std::vector<std::string> files =
        absl::StrSplit(json["msl"].get<std::string>(), "#include <metal_stdlib>");
    for (size_t i = 1; i < files.size(); ++i) {
      shaders.push_back(MetalShader(WithoutAddressSpaceOverloads(files[i])));
      ids.push_back(json["id"]);
    }
  }
  ASSERT_GE(shaders.size(), 712U);
  const std::vector<Verdict> verdicts = MakeMslOracle()->Validate(shaders);
  for (size_t i = 0; i < verdicts.size(); ++i) {
    EXPECT_TRUE(verdicts[i].passed()) << ids[i] << ": " << verdicts[i].reason;
  }
}

struct BrokenMetal {
  const char* text;
  const char* reason;
};

// Each goes in the body of a kernel.
constexpr BrokenMetal kBrokenStatements[] = {
    {"float3 v = float4(1.0f);", "no viable conversion"},
    {"float3 v = int3(1);", "no viable conversion"},
    {"float3 v = float3(1.0f, 2.0f);", "no matching constructor"},
    {"float3 v = float3(int2(1), 2.0f);", "another component type"},
    {"float f = float2(1.0f).z;", "no component"},
    {"float g = float2(2.0f).z;", "no component"},
    {"float2 v; v.xx = v;", "written twice"},
    {"float2 v; modf(1.0f, v.x);", "no matching function"},
    {"float2 v = float2(1.0f) % float2(2.0f);", "invalid operands"},
    {"int2 v = int2(1) < int2(2);", "no viable conversion"},
    {"if (bool2(true)) {}", "convertible to 'bool'"},
    {"uint u = max(1u, 2);", "ambiguous"},
    {"int i = sign(1);", "ambiguous"},
    {"int i = dot(int2(1), int2(2));", "no matching function"},
    {"float f = length(1.0f);", "ambiguous"},
    {"half h = as_type<half>(1.0f);", "no matching function"},
    {"float2x2 m = -float2x2(1.0f);", "invalid argument type"},
    {"float3 v = float3x2(1.0f) * float2(1.0f);", "invalid operands"},
    {"atomic_int a; atomic_int b = a;", "deleted"},
    {"texture2d<float, access::read> t; t.write(float4(0.0f), uint2(0u));", "no matching member"},
    {"texture2d<float> t; t.read(int2(0));", "no viable conversion"},
    {"texturecube<float> t; t.sample(sampler(), float3(0.0f), int3(0));", "no matching member"},
    {"simd_and(1.0f);", "no matching function"},
    {"sqrtf(1.0f);", "undeclared"},
    {"int NAN = 1;", "error"},
    {"double d = 1;", "'double'"},
    {"again: goto again;", "'goto'"},
    {"static int count = 0;", "static"},
    {"int i; int* p = &i;", "no address space"},
    {"int i; device int* p = &i;", "wants the device"},
    {"device int i;", "cannot be declared"},
    {"discard_fragment();", "outside a fragment"},
};

constexpr BrokenMetal kBrokenModules[] = {
    {"void f() {}", "one entry point"},
    {"kernel void main() {}", "'main'"},
    {"int f() {} kernel void k() {}", "does not return"},
    {"int count = 0; kernel void k() {}", "program scope"},
    {"struct level { int i; }; kernel void k() {}", "ambiguous"},
    {"void f() { f(); } kernel void k() {}", "recursive"},
    {"void f(thread int& i) {} kernel void k(device int& b [[buffer(0)]]) { f(b); }", "wants the"},
    {"struct G { constant int& i; }; kernel void k(device int& b [[buffer(0)]]) { G g = {b}; }",
     "wants the constant"},
    {"kernel void k(constant int& b [[buffer(0)]]) { b = 1; }", "const"},
    {"kernel void k(uint i) {}", "needs one attribute"},
    {"kernel void k(uint i [[vertex_id]]) {}", "not allowed in kernel"},
    {"kernel void k(float3 i [[thread_position_in_grid]]) {}", "not allowed on float3"},
    {"kernel void k(device int* a [[buffer(31)]]) {}", "out of range"},
    {"kernel void k(device int* a [[buffer(1)]], device int* b [[buffer(1)]]) {}", "twice"},
    {"kernel void k(device int* a [[texture(0)]]) {}", "does not suit"},
    {"struct O { float4 c [[color(0)]]; }; vertex O v() { return {}; }", "not allowed in vertex"},
    {"struct O { float c [[user(locn0)]]; }; vertex O v() { return {}; }", "no [[position]]"},
    {"struct I { int i [[user(locn0)]]; }; fragment void f(I i [[stage_in]]) {}", "[[flat]]"},
    {"fragment void f() { threadgroup_barrier(mem_flags::mem_none); }", "outside a kernel"},
};

TEST(MslOracle, RefusesBrokenShadersAndOnlyThose) {
  std::vector<Shader> shaders;
  std::vector<const char*> reasons;
  for (const BrokenMetal& broken : kBrokenStatements) {
    shaders.push_back(MetalShader(std::string("kernel void k() { ") + broken.text + " }"));
    reasons.push_back(broken.reason);
  }
  for (const BrokenMetal& broken : kBrokenModules) {
    shaders.push_back(MetalShader(broken.text));
    reasons.push_back(broken.reason);
  }
  shaders.push_back(MetalShader("kernel void k() {}"));

  const std::vector<Verdict> verdicts = MakeMslOracle()->Validate(shaders);
  for (size_t i = 0; i < reasons.size(); ++i) {
    EXPECT_TRUE(verdicts[i].failed()) << shaders[i].output.text;
    EXPECT_THAT(verdicts[i].reason, HasSubstr(reasons[i])) << shaders[i].output.text;
  }
  EXPECT_TRUE(verdicts.back().passed()) << verdicts.back().reason;
}

TEST(MslWriter, AnyEntryPointNameCompiles) {
  std::vector<Shader> shaders;
  const auto add = [&shaders](const std::string& name, const char* rest) {
    const Program program = Program::Parse("@compute @workgroup_size(2) fn " + name + rest);
    shaders.push_back({{}, Generate(program, {.target = Target::kMsl})});
    EXPECT_TRUE(shaders.back().output.ok) << name;
  };
  const std::vector<std::string> names = absl::StrSplit(
      "main kernel vertex device constant float4 half uint packed_half3 int8_t float2x2 INFINITY "
      "M_PI_F level mem_flags texture2d min g in out metal atomic_uint memory_order_relaxed "
      "threadgroup_barrier umber_Globals total_ access as_type",
      ' ');
  for (const std::string& name : names) {
    add(name, R"(() { atomicAdd(&total[0], textureNumLevels(t)); }
      var<workgroup> total: array<atomic<u32>, 8>;
      @group(0) @binding(0) var t: texture_2d<f32>;)");
  }
  // These two would shadow what that shader uses.
  add("array", "() { atomicAdd(&total, 1); } var<workgroup> total: atomic<u32>;");
  add("workgroup", "() { total += 1; } var<private> total: u32;");
  for (const Verdict& verdict : MakeMslOracle()->Validate(shaders)) {
    EXPECT_TRUE(verdict.passed()) << verdict.reason;
  }
}

// Two threadgroups of four, with four words to write.
Job MetalJob(const std::string& body) {
  Job job;
  job.shaders = {MetalShader(
      "kernel void k(device array<uint, 4>& out [[buffer(2)]], uint i "
      "[[thread_index_in_threadgroup]], threadgroup array<uint, 4>& shared [[threadgroup(0)]]) {" +
      body + "}")};
  Output& output = job.shaders[0].output;
  output.workgroup_size = {2, 2, 1};
  output.workgroup_memory_size = 16;
  output.slots.emplace_back().target.binding = 2;
  job.scene.workgroups = {1, 2, 1};
  job.scene.buffers.emplace_back().data.resize(16);
  return job;
}

std::array<uint32_t, 4> FourWords(const Readback& readback) {
  std::array<uint32_t, 4> words = {};
  EXPECT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
  if (readback.verdict.passed()) std::memcpy(words.data(), readback.buffers[0].data(), 16);
  return words;
}

TEST(MslOracle, RunsKernels) {
  const std::vector<Job> jobs = {
      MetalJob("shared[i] = i + 1u; threadgroup_barrier(mem_flags::mem_threadgroup);"
               "out[i] += shared[3u - i];"),
      MetalJob("out[0] = uint2(half2(1.0h, 3.0h) < 2.0h).x; out[1] = sizeof(packed_float3);"
               "out[2] = uint((float2x2(1.0f, 2.0f, 3.0f, 4.0f) * float2(1.0f, 10.0f)).y);"
               "out[3] = shared[0];"),
      MetalJob("out[i + 1u] = 1u;"),
      MetalJob("out[0] = 1u / out[1];"),
      MetalJob("out[0] = uint(int2(2147483647).x + int(i));"),
      MetalJob("undeclared();"),
  };
  const std::vector<Readback> results = MakeMslOracle()->Run(jobs);
  EXPECT_THAT(FourWords(results[0]), ElementsAre(8, 6, 4, 2));
  EXPECT_THAT(FourWords(results[1]), ElementsAre(1, 12, 42, 0xa5a5a5a5));
  for (size_t i = 2; i < 5; ++i) EXPECT_THAT(results[i].verdict.reason, HasSubstr("undefined"));
  EXPECT_THAT(results[5].verdict.reason, HasSubstr("undeclared"));
}

}  // namespace
}  // namespace umber::test
