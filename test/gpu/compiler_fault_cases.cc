// SPDX-License-Identifier: Apache-2.0
//
// Shaders that FXC or DXC would get wrong, or refuse, if they were written as the author had them.
// `out` starts as zeros, which no compiler can know.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

GpuCase ReturnsFromDeepInside() {
  return ComputeCase("ReturnsFromDeepInside", R"(
    fn search(key: i32) -> i32 {
      for (var i = 0; i < key + 4; i++) {
        switch i {
          case 1 { if key == 0 { return 7; } }
          case 2 { for (var j = 0; j < key; j++) { if j == 1 { return 8; } } }
          default {}
        }
      }
      return 9;
    }
    fn mark(key: i32) {
      var i = 0;
      loop {
        if key > i { if key == 1 { return; } continue; }
        out[4] += 10;
        continuing { i++; out[4]++; break if i > 2; }
      }
    }
    @compute @workgroup_size(1) fn main() {
      let zero = out[0];
      out[0] = search(zero); out[1] = search(zero + 1); out[2] = search(zero + 2);
      mark(zero + 1); mark(zero + 2);
    })",
                     {7, 9, 8, 0, 13});
}

// There are more returns than FXC has levels of nesting.
GpuCase ManyEarlyReturns() {
  std::string exits;
  for (int i = 0; i < 70; ++i) {
    absl::StrAppend(&exits, "let v", i, " = next(); if v", i, " == key { return v", i, " * 2; }\n");
  }
  return ComputeCase("ManyEarlyReturns",
                     absl::StrCat(R"(
    var<private> calls: i32;
    fn next() -> i32 { calls++; return calls; }
    fn find(key: i32) -> i32 {)",
                                  exits, R"( return -1; }
    @compute @workgroup_size(1) fn main() { out[0] = find(out[0] + 68); out[1] = calls; })"),
                     {136, 68});
}

GpuCase StateMachine() {
  return ComputeCase("StateMachine", R"(
    @compute @workgroup_size(1) fn main() {
      var state = out[0];
      for (var i = 0; i < out[1] + 3; i++) {
        switch state {
          case 0 { state = 1; }
          case 1 { state = 2; if i == 1 { break; } state = 9; }
          default { state += 10; }
        }
      }
      out[0] = state;
    })",
                     {12});
}

GpuCase LoopsOfOneOrNoPass() {
  return ComputeCase("LoopsOfOneOrNoPass", R"(
    var<private> list: array<i32, 4>;
    fn clear_from(first: u32) { for (var i = first; i < 4; i++) { list[i] = 0; } }
    fn share(parts: u32) -> u32 { if parts > 0 { return 12 / parts; } return 0; }
    @compute @workgroup_size(1) fn main() {
      loop { if out[1] == 0 { out[0] = 3; break; } break; }
      list[out[1]] = 5;
      clear_from(4);
      out[1] = list[out[1]] + i32(share(0));
    })",
                     {3, 5});
}

GpuCase LargeKnownFloats() {
  GpuCase test = ComputeCase("LargeKnownFloats", R"(
    @compute @workgroup_size(1) fn main() {
      let x = 3e9f;
      out[0] = i32(trunc(x) * 0x1p-20f);
      out[1] = i32(modf(-x).whole * 0x1p-20f);
      out[2] = i32(x % 0.5);
      out[3] = bitcast<i32>(ldexp(0.25 + f32(out[3]), 128)) >> 23;
    })",
                             {2861, -2861, 0, 253});
  test.scene.old_lavapipe_fault = "a constant exponent of 128";
  return test;
}

GpuCase DifferenceThatWraps() {
  return ComputeCase("DifferenceThatWraps", R"(
    @compute @workgroup_size(1) fn main() {
      let n = (u32(out[0]) & 255) + 5;
      let one = 1u;
      out[0] = i32(n < n - 1); out[1] = i32(max(n, n - one)); out[2] = i32(min(n, n + 0xFFFFFFFE));
    })",
                     {0, 5, 3});
}

GpuCase FoldsToInfinityOrNan() {
  return ComputeCase("FoldsToInfinityOrNan", R"(
    fn wild(x: f32) -> f32 { return log2(1 / x) + pow(1 / x, 2.5) + asin(1 / x) + acos(-1 / x); }
    @compute @workgroup_size(1) fn main() {
      let minus_one = -1.0;
      out[1] = 4 + (i32(sqrt(minus_one)) & out[0]);
      out[0] = i32(select(6, wild(0), out[0] == 1));
    })",
                     {6, 4});
}

GpuCase BarrierUnderAnAtomic() {
  return ComputeCase("BarrierUnderAnAtomic", R"(
    var<workgroup> votes: array<atomic<u32>, 2>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) me: u32) {
      var rounds = 0;
      while workgroupUniformLoad(&votes[1]) < 8 { atomicAdd(&votes[1], 1); rounds++; }
      out[me] = rounds;
    })",
                     {2, 2, 2, 2});
}

// Each invocation stores the same value, but FXC cannot know that.
GpuCase StoresToOnePlace() {
  return ComputeCase("StoresToOnePlace", R"(
    var<workgroup> shared_word: i32;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) me: u32) {
      shared_word = out[me + 2] + 3;
      workgroupBarrier();
      out[0] = shared_word + out[2];
    })",
                     {3, 0, 0, 0, 0, 0});
}

// The count is the same for every pixel, but FXC cannot know that.
GpuCase DerivativeInAVaryingLoop() {
  return FragmentCase("DerivativeInAVaryingLoop", R"(
    @diagnostic(off, derivative_uniformity)
    @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
      var sum = 0.0;
      for (var i = 0; i < i32(at.z * 6 + 0.5); i++) { sum += dpdx(at.x * f32(i + 1)); }
      return vec4(sum);
    })",
                      {}, {6, 6, 6, 6});
}

GpuCase WorkgroupStoresThatOverlap() {
  return ComputeCase("WorkgroupStoresThatOverlap", R"(
    struct Pair { a: i32, b: i32 }
    var<workgroup> vectors: array<vec4i, 3>;
    var<workgroup> pairs: array<Pair, 3>;
    var<workgroup> grid: array<array<i32, 2>, 3>;
    @compute @workgroup_size(1) fn main() {
      let i = out[0]; let j = out[1]; let k = out[2];
      vectors[i] = vec4(6, 7, 3, 5); vectors[j].z = 8; vectors[i].x = 9;
      pairs[i].a = 1; pairs[j].a = 3; pairs[i].b = 2;
      grid[i][0] = 1; grid[j][0] = 4; grid[i][1] = 2;
      out[0] = vectors[k].z; out[1] = pairs[k].a; out[2] = grid[k][0];
    })",
                     {8, 3, 4});
}

GpuCase TopExponents() {
  return ComputeCase("TopExponents", R"(
    @compute @workgroup_size(1) fn main() {
      let x = vec4(-0.375, 0, 0.5, 4) + f32(out[0]);
      let bits = bitcast<vec4i>(ldexp(x, vec4(128, 128, 127, -3) + out[1])) >> vec4(22);
      out[0] = bits.x; out[1] = bits.y; out[2] = bits.z; out[3] = bits.w;
    })",
                     {-5, 0, 506, 252});
}

GpuCase SumsOfSeries() {
  return ComputeCase("SumsOfSeries", R"(
    var<private> total: i32;
    fn keep(x: i32) { total += x; }
    fn plus(a: i32, b: i32) -> i32 { return a + b; }
    @compute @workgroup_size(1) fn main() {
      let n = out[0] + 5;
      var sums = vec3(0);
      for (var i = 0; i < n; i++) { sums.x += i; }
      for (var i = n; i < 8; i++) { let next = sums.y - i * i + 1; sums.y = next; }
      for (var i = 1; i <= n; i++) { sums.z = plus(sums.z, i); }
      for (var i = 0; i < n; i++) { keep(2 * i); }
      out[0] = sums.x; out[1] = sums.y; out[2] = sums.z; out[3] = total;
    })",
                     {10, -107, 15, 20});
}

GpuCase DeepExpressionAndLongChain() {
  std::string quotient = "s";
  std::string chain;
  for (int i = 0; i < 280; ++i) {
    quotient += " / t";
    if (i < 140) absl::StrAppend(&chain, "if next() == key { out[1] = ", i, "; } else ");
  }
  return ComputeCase("DeepExpressionAndLongChain",
                     absl::StrCat(R"(
    var<private> calls: i32;
    fn next() -> i32 { calls++; return calls; }
    @compute @workgroup_size(1) fn main() {
      let s = out[0] + 7; let t = -1; let key = s + 123;
      out[0] = )",
                                  quotient, ";\n", chain, "{ out[1] = -1; } out[2] = calls; }"),
                     {7, 129, 130});
}

}  // namespace

std::vector<GpuCase> CompilerFaultCases() {
  return {ReturnsFromDeepInside(),
          ManyEarlyReturns(),
          StateMachine(),
          LoopsOfOneOrNoPass(),
          LargeKnownFloats(),
          DifferenceThatWraps(),
          FoldsToInfinityOrNan(),
          BarrierUnderAnAtomic(),
          StoresToOnePlace(),
          SumsOfSeries(),
          TopExponents(),
          WorkgroupStoresThatOverlap(),
          DerivativeInAVaryingLoop(),
          DeepExpressionAndLongChain()};
}

}  // namespace umber::test
