// SPDX-License-Identifier: Apache-2.0
//
// Dropping the code that overrides make dead must change neither a result nor what the host binds.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "test/gpu/gpu_case.h"
#include "test/harness/oracle.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber::test {
namespace {

// Each place that a condition can stand, crossed with each way to write one.
std::vector<std::string> DeadBranchProbes() {
  std::vector<std::string> probes;
  for (const char* shape : {
           "if ? { let x = 1u; note(x); } else if x == 1 { note(2); } else if !? { note(3); }",
           "if x == 1 { note(1); } else if ? { return; } note(2);",
           "switch u32(yes) + two { case 1, default { note(1); } case 0, 3 { if ? { break; } "
           "note(2); } }",
           "for (var i = 0u; i < 2; i++) { switch n { case 2 { if ? { continue; } } default {} } "
           "note(i); }",
           "switch n { case 1 { note(1); } default { note(2); } case 3 { note(3); } }",
           "for (let y = note(1); ?;) { note(2); break; }",
           "for (var y = note(1); ?;) { note(2); break; }",
           "loop { if ? { break; } let y = note(1); continuing { note(y); break if x < 9; } }",
           "note(select(note(1), 2, ?));",
       }) {
    for (const char* condition : {"yes", "no", "on", "!on", "n < 2", "n <= 2", "n > 2", "n >= 2",
                                  "n == 2", "n != 2", "m < 0", "note(3) > 0 && no", "x == 1 && on",
                                  "x == 1 || on", "no || x == 1", "on && !on"}) {
      probes.push_back(absl::StrReplaceAll(shape, {{"?", absl::StrCat("(", condition, ")")}}));
    }
  }
  return probes;
}

// `kind` declares the settings: as overrides, or as variables, which nothing folds.
std::string ShaderWithSettings(const char* kind, const std::vector<std::string>& probes) {
  std::string source = absl::StrReplaceAll(R"(
    KIND yes = true; KIND no = false; KIND two = 2u; KIND minus = -1i;
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    var<private> trace: u32;
    fn note(x: u32) -> u32 { trace = trace * 5 + x + 1; return x; }
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) x: u32) {)",
                                           {{"KIND", kind}});
  std::string functions;
  for (size_t i = 0; i < probes.size(); ++i) {
    absl::StrAppend(&source, "trace = 0; probe", i, "(x); out[", 2 * i, " + x] = trace;\n");
    absl::StrAppend(&functions, "fn probe", i, "(x: u32) { let on = yes; let n = two; ",
                    "let m = minus; ", probes[i], " }\n");
  }
  return absl::StrCat(source, "}\n", functions);
}

TEST(DeadBranchesTest, OverridesActAsVariablesWould) {
  const std::vector<std::string> probes = DeadBranchProbes();
  constexpr size_t kProbeBytes = 2 * sizeof(uint32_t);
  const std::unique_ptr<Oracle> oracle = MakeOracle("spirv");
  Options options;
  oracle->Configure(options);
  std::vector<Job> jobs;
  for (const char* kind : {"override", "var<private>"}) {
    const Output output = Generate(Program::Parse(ShaderWithSettings(kind, probes)), options);
    ASSERT_TRUE(output.ok) << output.diagnostics[0].message;
    jobs.push_back(
        {{{options, output}}, {.buffers = {{.data = Bytes(probes.size() * kProbeBytes)}}}});
  }
  EXPECT_LT(jobs[0].shaders[0].output.spirv.size(), jobs[1].shaders[0].output.spirv.size() * 3 / 4);
  const std::vector<Readback> results = oracle->Run(jobs);
  ASSERT_TRUE(results[0].verdict.passed()) << results[0].verdict.reason;
  ASSERT_TRUE(results[1].verdict.passed()) << results[1].verdict.reason;
  for (size_t at = 0; at < probes.size() * kProbeBytes; ++at) {
    ASSERT_EQ(results[0].buffers[0][at], results[1].buffers[0][at]) << probes[at / kProbeBytes];
  }
}

TEST(DeadBranchesTest, TheHostBindsTheSameWhateverIsDead) {
  const Program program = Program::Parse(R"(
    override rich: bool;
    @group(0) @binding(0) var<storage> weights: array<f32>;
    @group(0) @binding(1) var picture: texture_2d<f32>;
    @group(0) @binding(2) var smoothly: sampler;
    @group(1) @binding(0) var<uniform> gain: f32;
    @group(1) @binding(1) var<storage, read_write> out: f32;
    var<workgroup> scratch: array<f32, 8>;
    fn enrich(i: u32) -> f32 {
      return scratch[i] + weights[i] * gain + textureSampleLevel(picture, smoothly, vec2f(), 0).x;
    }
    @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
      if !rich { out = 1; return; }
      out = enrich(i);
    })");
  for (const Target target : NativeTargets()) {
    const Output live = Generate(program, {.target = target, .overrides = {{"rich", 1}}});
    const Output dead = Generate(program, {.target = target, .overrides = {{"rich", 0}}});
    ASSERT_TRUE(live.ok && dead.ok);
    EXPECT_LT(dead.spirv.size() + dead.text.size(), live.spirv.size() + live.text.size());
    EXPECT_EQ(dead.workgroup_memory_size, live.workgroup_memory_size);
    EXPECT_EQ(dead.immediate_size, live.immediate_size);
    EXPECT_EQ(dead.hidden_values.size(), live.hidden_values.size());
    ASSERT_EQ(dead.slots.size(), live.slots.size());
    for (size_t i = 0; i < live.slots.size(); ++i) {
      EXPECT_EQ(dead.slots[i].kind, live.slots[i].kind);
      EXPECT_EQ(dead.slots[i].source, live.slots[i].source);
      EXPECT_EQ(dead.slots[i].sampler, live.slots[i].sampler);
      EXPECT_EQ(dead.slots[i].target, live.slots[i].target);
    }
  }
}

}  // namespace
}  // namespace umber::test
