// SPDX-License-Identifier: Apache-2.0
//
// What each workaround rewrites. The plain oracles run these with the default workarounds, and
// those whose names end in "-workarounds" with all of them, for the same values.
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// `body` sees `one`, a u32 that no compiler knows.
GpuCase WithOne(std::string name, const std::string& declarations, const std::string& body,
                std::vector<double> out) {
  return ComputeCase(std::move(name), declarations + R"(
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      let one = groups.x;)" + body + "}",
                     std::move(out));
}

GpuCase UniformParts() {
  GpuCase test = WithOne("UniformParts", R"(
    struct U { list: array<vec4f, 2>, turn: mat2x3f }
    @group(0) @binding(1) var<uniform> u: U;
    @group(0) @binding(2) var<uniform> plain: array<vec4f, 4>;)",
                         R"(
    out[0] = i32(u.list[one][one + 1]);
    out[1] = i32(u.turn[one].z);
    out[2] = i32((u.turn * vec2(1, 10)).y);
    out[3] = i32(plain[one + 2][one] + plain[1].w);)",
                         {6, 14, 139, 20});
  const Bytes counting = Pack<float>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
  test.scene.buffers.push_back({{0, 1}, counting});
  test.scene.buffers.push_back({{0, 2}, counting});
  return test;
}

GpuCase EarlyReturns() {
  return WithOne("EarlyReturns", R"(
    fn search(n: u32) -> i32 {
      for (var i = 0u; i < 3; i++) {
        var j = 0u;
        loop {
          switch n - i - j {
            case 0 { return i32(10 * i + j); }
            case 7 { if i == 1 { return 77; } break; }
            case 9 { continue; }
            default { out[7]++; }
          }
          continuing { j++; break if j == 2; }
        }
      }
      return -1;
    }
    fn only_returns(n: u32) -> i32 {
      loop { switch n { case 1 { return 5; } default { { return 6; } } } }
    }
    fn mark(n: u32) { if n == 1 { return; } out[6] += 1; })",
                 R"(
    out[0] = search(one);
    out[1] = search(3 * one);
    out[2] = search(8 * one);
    out[3] = search(20 * one);
    out[4] = only_returns(one);
    out[5] = only_returns(2 * one);
    mark(one);
    mark(2 * one);)",
                 {1, 21, 77, -1, 5, 6, 1, 13});
}

GpuCase WideSwitch() {
  return WithOne("WideSwitch", "", R"(
    for (var i = -2; i < 4; i++) {
      switch i * i32(one) {
        case 2, default { out[i + 2] = 1; }
        case -1, 1 { if i < 0 { break; } out[i + 2] = 2; }
        case 0 { continue; }
      }
      out[i + 2] += 10;
    })",
                 {11, 10, 0, 12, 11, 11});
}

// Longer than lavapipe can nest.
GpuCase LongChain() {
  std::string chain;
  for (int i = 0; i < 150; ++i) {
    chain += "if n == " + std::to_string(i) + " { out[at] = " + std::to_string(2 * i) + "; } else ";
  }
  GpuCase test =
      WithOne("LongChain", "fn twice(at: u32, n: u32) { " + chain + "{ out[at] = -1; } }",
              "twice(0, one); twice(1, 140 * one); twice(2, 150 * one);", {2, 280, -1});
  test.targets = {Target::kSpirv};
  return test;
}

GpuCase Arithmetic() {
  return WithOne("Arithmetic", "", R"(
    let x = f32(one);
    let v = clamp(vec3(-3, 0.5, 7) * x, vec3(-1), vec3(2));
    out[0] = i32(v.x * 100 + v.y * 20 + v.z);
    out[1] = i32(abs(-vec2(x, -5 * x)).y - -x);
    out[2] = bitcast<i32>(pack4x8unorm(vec4(0, 1, 0.2, -4) * x));
    out[3] = bitcast<i32>(pack4x8snorm(vec4(-1, 2, 0.2, 0) * x));
    out[4] = i32(round(dot(unpack4x8snorm(0x7F80u * one), vec4(10, 100, 0, 0))));
    out[5] = i32(round(unpack4x8unorm(0x33000000u * one).w * 100));
    out[6] = i32(round(dot(unpack2x16snorm(0x7FFF8000u * one), vec2(10, 100))));
    out[7] = i32(round(dot(unpack2x16unorm(0x3333FFFFu * one), vec2(10, 100))));
    out[8] = i32((vec2(47, 9) * one / 5).x + 100 * (47 % (5 * one)));
    out[9] = i32(one - 1 == 0) + 2 * i32(0 == one) + 4 * i32(any(vec2(one, 0) == vec2(0)));
    out[10] = i32(insertBits(5u, ~0u, 32 * one, one) + insertBits(0u, one, 30 + one, 9) / 0x1000000);
    out[11] = i32(abs(-2147483647 - i32(one)) < 0);)",
                 {-88, 6, 0x33FF00, 0x197F81, 90, 20, 90, 30, 209, 5, 133, 1});
}

GpuCase HalfFloats() {
  return WithOne("HalfFloats", "enable f16; const table = array(vec2h(1, 2), vec2h(3, 4));", R"(
    let h = f16(one);
    out[0] = i32(dot(saturate(vec3(-2, 0.5, 3) * h), vec3(1, 10, 100)));
    out[1] = i32(round(tanh(vec2(h, -h)).y * 100));
    out[2] = i32(abs(-3 * h) - -h);
    out[3] = i32(table[one].y);)",
                 {105, -76, 4, 4});
}

GpuCase Matrices() {
  return WithOne("Matrices", R"(
    struct Pose { bones: array<mat2x2f, 2> }
    var<private> pose: Pose;
    fn sum(m: mat2x2f) -> f32 { return dot(m * vec2(1), vec2(1)); }
    fn take(old: Pose, i: u32) -> f32 { pose = Pose(); return sum(old.bones[i]); })",
                 R"(
    pose.bones[one] = mat2x2(1, 2, 3, 4);
    out[0] = i32(take(pose, one));
    out[1] = i32(sum(pose.bones[1]));)",
                 {10, 0});
}

GpuCase Bools() {
  return WithOne("Bools", R"(
    struct State { flags: array<vec3<bool>, 2>, n: i32 }
    struct Shared { done: bool, count: atomic<i32>, state: State }
    var<workgroup> w: Shared;)",
                 R"(
    out[0] = i32(w.done || any(w.state.flags[one]));
    w.state.flags[one][one + 1] = true;
    atomicStore(&w.count, 5);
    w.done = true;
    var copy = workgroupUniformLoad(&w.state);
    copy.flags[0][one] = copy.flags[1].z;
    copy.n = 7;
    w.state = copy;
    out[1] = dot(vec3i(w.state.flags[0]), vec3(1, 10, 100));
    out[2] = dot(vec3i(w.state.flags[1]), vec3(1, 10, 100));
    out[3] = atomicLoad(&w.count) + w.state.n + i32(w.done);)",
                 {0, 10, 100, 13});
}

GpuCase SubgroupRewrites() {
  return ComputeCase("Subgroups", R"(
    enable f16, subgroups;
    @compute @workgroup_size(4) fn main(@builtin(subgroup_invocation_id) i: u32) {
      let least = subgroupMin(i32(i) + 3);
      let three = subgroupBroadcast(vec3(1, 10, 100) * f16(i), 2);
      out[i] = subgroupMax(least) + i32(three.x + three.y + three.z + subgroupBroadcast(f16(i), 3));
    })",
                     {228, 228, 228, 228});
}

// WGSL allows any value here. SPIR-V would give poison, so Umber promises 0.
GpuCase OutsideTheSubgroup() {
  GpuCase test = ComputeCase("OutsideTheSubgroup", R"(
    enable subgroups;
    @compute @workgroup_size(4)
    fn main(@builtin(subgroup_invocation_id) i: u32, @builtin(subgroup_size) size: u32) {
      let v = i32(i) + 1;
      out[i] = subgroupShuffleUp(v, 2) + subgroupShuffleDown(v, size) + subgroupShuffleXor(v, size) +
               subgroupShuffleDown(v, size - size - 1);
    })",
                             {0, 0, 1, 2});
  test.targets = {Target::kSpirv};
  return test;
}

// Of the four texels, only the top right one passes the comparison.
GpuCase FilteredComparisons() {
  GpuCase test = FragmentCase("FilteredComparisons", R"(
    @group(1) @binding(0) var t: texture_depth_2d;
    @group(1) @binding(1) var less: sampler_comparison;
    @fragment fn main() -> @location(0) vec4f {
      return vec4(textureSampleCompare(t, less, vec2(0.625, 0.375), 0.5),
                  textureSampleCompareLevel(t, less, vec2(0.375, 0.375), 0.5),
                  textureSampleCompareLevel(t, less, vec2(0.125, 0.625), 0.5, vec2(1, 0)),
                  textureSampleCompareLevel(t, less, vec2(0.75, 0.25), 0.5));
    })",
                              {}, {0.5625, 0.1875, 0.1875, 1});
  test.scene.textures = {{.point = {1, 0},
                          .format = Format::kDepth32Float,
                          .size = {2, 2, 1},
                          .data = Pack<float>({0, 1, 0, 0})}};
  test.scene.samplers = {{.point = {1, 1}, .linear = true, .compare_less = true}};
  test.targets = {Target::kSpirv};
  return test;
}

// The middle of a face is the corner of its four texels, of which three pass.
GpuCase FilteredCubeArray() {
  GpuCase test = FragmentCase("FilteredCubeArray", R"(
    @group(1) @binding(0) var t: texture_depth_cube_array;
    @group(1) @binding(1) var less: sampler_comparison;
    @fragment fn main() -> @location(0) vec4f {
      return vec4(textureSampleCompareLevel(t, less, vec3(1, 0, 0), 0, 0.5));
    })",
                              {}, {0.75});
  std::vector<float> depths(24, 1);
  depths[2] = 0;
  test.scene.textures = {{.point = {1, 0},
                          .format = Format::kDepth32Float,
                          .dimension = Dimension::kCubeArray,
                          .size = {2, 2, 6},
                          .data = Pack(depths)}};
  test.scene.samplers = {{.point = {1, 1}, .linear = true, .compare_less = true}};
  test.targets = {Target::kSpirv};
  return test;
}

}  // namespace

std::vector<GpuCase> WorkaroundCases() {
  return {UniformParts(),
          EarlyReturns(),
          WideSwitch(),
          LongChain(),
          Arithmetic(),
          HalfFloats(),
          Matrices(),
          Bools(),
          SubgroupRewrites(),
          OutsideTheSubgroup(),
          FilteredComparisons(),
          FilteredCubeArray()};
}

}  // namespace umber::test
