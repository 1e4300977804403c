// SPDX-License-Identifier: Apache-2.0
//
// Memory layout where targets differ from WGSL: vec3 next to a scalar, gaps, and untouched padding.
#include <string>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// Runs `compute` over words that start as -1, at group 0, binding 0.
GpuCase OverWords(std::string name, std::string compute, std::vector<double> words) {
  return {std::move(name),
          std::move(compute),
          {.buffers = {{.data = Bytes(words.size() * sizeof(int32_t), 0xff)}}},
          {{.from = Expected::From::kIntBuffer, .values = std::move(words)}}};
}

GpuCase ArgumentBuffers() {
  GpuCase test = ComputeCase("ArgumentBuffers", R"(
    @group(1) @binding(4) var<uniform> scale: vec3i;
    @group(1) @binding(2) var<storage> list: array<i32>;
    @group(2) @binding(0) var<storage> loose: i32;
    @compute @workgroup_size(1) fn main() { out[0] = scale.z * list[1] + loose; })",
                             {67});
  test.scene.buffers.push_back(
      {.point = {1, 4}, .data = Pack<int32_t>({0, 0, 0, 0, 1, 2, 3}), .dynamic_offset = 16});
  test.scene.buffers.push_back({{1, 2}, Pack<int32_t>({10, 20})});
  test.scene.buffers.push_back({{2, 0}, Pack<int32_t>({7})});
  test.options.hidden_values = {{HiddenKind::kBufferOffset, 0, {1, 4}}};
  test.options.argument_buffers = {{.group = 0, .index = 5}, {.group = 1, .index = 0}};
  test.targets = {Target::kMsl};
  return test;
}

// Each binding has just its least size, which is no multiple of 16.
GpuCase UniformTails() {
  GpuCase test = ComputeCase("UniformTails", R"(
    @group(0) @binding(1) var<uniform> affine: mat3x2f;
    @group(0) @binding(2) var<uniform> raw: buffer<24>;
    @compute @workgroup_size(1) fn main() {
      let last = affine[2];
      let pair = *bufferView<vec2i>(&raw, out[0] + 16);
      out[1] = i32(last.x + last.y * affine[out[0] + 2].y);
      out[2] = pair.x * pair.y;
    })",
                             {0, 41, 30});
  test.scene.buffers.push_back({{0, 1}, Pack<float>({1, 2, 3, 4, 5, 6})});
  test.scene.buffers.push_back({{0, 2}, Pack<int32_t>({1, 2, 3, 4, 5, 6})});
  return test;
}

}  // namespace

std::vector<GpuCase> LayoutCases() {
  return {
      OverWords("Gaps", R"(
        struct S { a: vec3i, b: i32, @size(12) c: i32, @align(32) d: vec3i, e: vec2i }
        @group(0) @binding(0) var<storage, read_write> s: S;
        @compute @workgroup_size(1) fn main() { s = S(vec3(1, 2, 3), 4, 5, vec3(s.b - 5), vec2(7)); })",
                {1, 2, 3, 4, 5, -1, -1, -1, -6, -6, -6, -1, 7, 7, -1, -1}),
      OverWords("Vec3Elements", R"(
        @group(0) @binding(0) var<storage, read_write> list: array<vec3i>;
        @compute @workgroup_size(1) fn main() { list[0] = vec3(1, 2, 3); list[1] = list[0].zyx; })",
                {1, 2, 3, -1, 3, 2, 1, -1}),
      OverWords("MatrixColumns", R"(
        @group(0) @binding(0) var<storage, read_write> m: mat2x3f;
        @compute @workgroup_size(1) fn main() { m = mat2x3f(); })",
                {0, 0, 0, -1, 0, 0, 0, -1}),
      OverWords("PointerToTightVec3", R"(
        struct S { v: vec3i, after: i32 }
        @group(0) @binding(0) var<storage, read_write> out: S;
        var<workgroup> staged: array<S, 2>;
        fn twice(p: ptr<function, vec3i>) { *p *= 2; }
        @compute @workgroup_size(1) fn main() {
          var s = S(vec3(1, 2, 3), 9);
          twice(&s.v);
          staged[1] = s;
          let copy = staged[1];
          out = S(copy.v.zxy, copy.after);
        })",
                {6, 2, 4, 9}),
      OverWords("WorkgroupArrayOfOne", R"(
        @group(0) @binding(0) var<storage, read_write> out: array<i32, 3>;
        var<workgroup> grid: array<array<i32, 3>, 1>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
          if i == 0 { out = grid[0]; }
        })",
                {0, 0, 0}),
      UniformTails(),
      ArgumentBuffers(),
  };
}

}  // namespace umber::test
