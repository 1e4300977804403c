// SPDX-License-Identifier: Apache-2.0
//
// A guard that range analysis drops must change no result. These tests cross each way to write a
// bound with values at its edges, and run the shader with the analysis and without it.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "test/gpu/gpu_case.h"
#include "test/harness/oracle.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber::test {
namespace {

constexpr size_t kLanes = 256;

// `a` has 4 elements, and `b` has 6. Each probe is called with 12 values of `x`, from -3 up, and
// with many of `seed`. What `some` gives is mostly below `small`, but one time in `rarity` is just
// short of 2^31 or 2^32.
std::string ShaderOf(const std::vector<std::string>& probes) {
  std::string source = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @group(0) @binding(1) var<storage> a: array<u32>;
    @group(0) @binding(2) var<storage> b: array<u32>;
    var<private> seed: u32;
    fn some(small: u32, rarity: u32) -> u32 {
      seed = (seed ^ (seed >> 15)) * 0x2C1B3C6D + 1;
      let edge = (seed & 0x80000000) - ((seed >> 28) & 7);
      return select((seed >> 20) % small, edge, (seed >> 12) % rarity == 0);
    }
    @compute @workgroup_size(256) fn main(@builtin(local_invocation_index) lane: u32) {
      seed = lane * 0x9E3779B9;)";
  for (size_t i = 0; i < probes.size(); ++i) {
    absl::StrAppend(&source, "out[", kLanes * i, " + lane] = probe", i, "(i32(lane % 12) - 3);\n");
  }
  source += "}\n";
  for (size_t i = 0; i < probes.size(); ++i) {
    absl::StrAppend(&source, "fn probe", i, "(x: i32) -> u32 { ", probes[i], " return 0; }\n");
  }
  return source;
}

// Both ways must agree, and the analysis must have changed the size of the SPIR-V by at least
// `least_words`. It drops guards, but also copies loops.
void ExpectNoChange(const std::vector<std::string>& probes, int least_words) {
  const std::unique_ptr<Oracle> oracle = MakeOracle("spirv");
  const Program program = Program::Parse(ShaderOf(probes));
  ASSERT_TRUE(program.ok()) << program.diagnostics()[0].message;
  const Bytes numbers = Pack<uint32_t>({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  const Scene scene = {.buffers = {{.data = Bytes(probes.size() * kLanes * sizeof(uint32_t))},
                                   {.point = {0, 1}, .data = numbers, .size = 16},
                                   {.point = {0, 2}, .data = numbers, .size = 24}}};
  std::vector<Job> jobs;
  for (const bool disabled : {false, true}) {
    Options options = {.disable_range_analysis = disabled};
    oracle->Configure(options);
    jobs.push_back({{{options, Generate(program, options)}}, scene});
    ASSERT_TRUE(jobs.back().shaders[0].output.ok);
  }
  EXPECT_GE(std::abs(std::ssize(jobs[1].shaders[0].output.spirv) -
                     std::ssize(jobs[0].shaders[0].output.spirv)),
            least_words);

  const std::vector<Readback> results = oracle->Run(jobs);
  ASSERT_TRUE(results[0].verdict.passed() && results[1].verdict.passed());
  const Bytes& got = results[0].buffers[0];
  const auto differs = std::ranges::mismatch(got, results[1].buffers[0]).in1;
  ASSERT_EQ(differs, got.end()) << probes[(differs - got.begin()) / (kLanes * sizeof(uint32_t))];
}

TEST(RangeAnalysisTest, DropsOnlyTheClampsThatALengthMakesNeedless) {
  constexpr absl::string_view kUses[] = {
      "if i OP n { return a[i]; }", "if i OP n { return 9; } let j = i; return a[u32(j)];",
      "let v = vec2(i, i + 1); if i >= 0 && v.x OP n { return a[v.x] + 10 * a[v.y]; }",
      "var j = i; if j OP n { j++; return a[j]; }"};
  constexpr absl::string_view kLimits[] = {"T(arrayLength(&a))",
                                           "T(arrayLength(&b))",
                                           "min(T(arrayLength(&b)), T(arrayLength(&a))) / 1",
                                           "max(T(arrayLength(&a)), 6)",
                                           "T(arrayLength(&a)) + 1",
                                           "T(u32(min(i32(arrayLength(&a)), x - 9)) >> 1)"};
  std::vector<std::string> probes;
  for (const absl::string_view use : kUses) {
    for (const absl::string_view limit : kLimits) {
      for (const absl::string_view op : {"<", "<=", ">", ">="}) {
        for (const absl::string_view type : {"u32", "i32"}) {
          probes.push_back(absl::StrReplaceAll(
              absl::StrCat("let i = T(x); let n = ", limit, ";", use), {{"T", type}, {"OP", op}}));
        }
      }
    }
  }
  ExpectNoChange(probes, 100);
}

TEST(RangeAnalysisTest, KeepsACounterBelowALengthOnlyUntilItsUpdate) {
  std::vector<std::string> probes;
  for (const absl::string_view loop : {
           "for (var i = u32(x + 3); i < n; i += b[0]) { sum = sum * 16 + a[i]; }",
           "for (var i = u32(x + 3); i <= n; i += b[0]) { sum = sum * 16 + a[i]; }",
           "for (var i = x; i < i32(n); i++) { sum = sum * 5 + a[i]; }",
           "var i = u32(x + 3); while i < n { sum += a[i]; i += b[1]; } sum += 16 * a[i];",
           "var i = u32(x + 3); while i < n { i += b[1]; sum = sum * 16 + a[i]; }",
           "var i = u32(x + 3); let j = i + 1; while i < n { sum += a[j]; i += b[1]; }",
           "var i = u32(x + 3); loop { if i >= n { break; } sum += a[i];"
           "  continuing { i += b[1]; break if a[i] != 4; } } sum += 16 * i;",
       }) {
    probes.push_back(absl::StrCat("let n = arrayLength(&a); var sum = 0u;", loop, "return sum;"));
  }
  ExpectNoChange(probes, 30);
}

// Each loop ends at the very last value before its counter would wrap.
TEST(RangeAnalysisTest, KeepsEveryIterationOfAStridedLoopThatEnds) {
  std::vector<std::string> probes;
  for (const absl::string_view header : {
           "var i = 0xFFFFFFE3u; i < 0xFFFFFFFEu + b[0] - k; i += 4",
           "var i = 0xFFFFFFE3u; i <= 0xFFFFFFFDu + b[0] - k; i += 4",
           "var i = 0x7FFFFFE7; i < 0x7FFFFFFE + i32(b[0] - k); i += 8",
           "var i = 28u; i > b[0] - 1 + k; i -= 4",
           "var i = -0x7FFFFFF0; i >= -0x7FFFFFFF + i32(b[0] - 1 + k); i -= 2",
       }) {
    probes.push_back(absl::StrCat("let k = u32(x + 3); var count = 0u; for (", header,
                                  ") { count++; } return count;"));
  }
  ExpectNoChange(probes, 100);
}

// The values are mostly so small that the greatest index is near the end of its array, and now and
// then so large that something wraps. The counter and its limit are near each other, wherever that
// is.
TEST(RangeAnalysisTest, RunsTheCopyOfALoopWithNoGuardsOnlyIfItNeedsNone) {
  constexpr absl::string_view kIndices[] = {
      "i",     "i + p",  "i * q", "i * 2",     "i << 1",          "i / q",
      "i % q", "i >> 1", "i % 7", "i * q + p", "i / 2 + (i % p)", "(i + p) >> 30"};
  std::mt19937 random(1);
  const auto pick = [&](std::initializer_list<absl::string_view> choices) {
    return choices.begin()[random() % choices.size()];
  };
  std::vector<std::string> probes;
  for (const absl::string_view index : kIndices) {
    for (const absl::string_view type : {"u32", "u32", "i32"}) {
      probes.push_back(absl::StrReplaceAll(
          R"(let far = T(some(1, 3)); let n = far + T(some(7, 4096));
             let p = T(some(4, 3)); let q = T(some(9, 3)); let s = T(some(3, 8)) + 1;
             var list = array(1u, 2, 3, 4, 5, 6); var sum = 0u; var count = 0;
             for (var i = far + T(some(3, 8)); i OP n; i += STEP) {
               let j = INDEX;
               sum = sum * 7 + ACCESS;
               count++;
               if count == 9 { break; }
             }
             return sum;)",
          {{"T(", absl::StrCat(type, "(")},
           {"OP", pick({"<", "<="})},
           {"STEP", pick({"2", "3", "s"})},
           {"INDEX", index},
           {"ACCESS", pick({"b[j]", "b[j] * b[j + 1]", "b[j + 1] + a[j]", "list[j]"})}}));
    }
  }
  ExpectNoChange(probes, 1000);
}

}  // namespace
}  // namespace umber::test
