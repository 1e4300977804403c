// SPDX-License-Identifier: Apache-2.0
//
// What the execution corpus leaves out of compute shaders: buffer views, barriers, atomics that
// contend, and external textures.
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// Adds the buffer at binding 1: 64 bytes, whose words count from 0.
GpuCase WithCountingBuffer(GpuCase test) {
  test.scene.buffers.push_back(
      {{0, 1}, Pack<int32_t>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})});
  return test;
}

GpuCase ViewReads() {
  return WithCountingBuffer(ComputeCase("ViewReads", R"(
    struct Tail { head: vec2i, rest: array<vec2i> }
    @group(0) @binding(1) var<storage> in: buffer;
    fn second(p: ptr<storage, array<i32, 2>>) -> i32 { return p[1]; }
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      let one = groups.x;
      out[0] = i32(bufferLength(&in));
      out[1] = (*bufferView<vec4i>(&in, 16)).z;
      out[2] = (*bufferView<vec2i>(&in, 12 + one)).x;
      out[3] = second(bufferView<array<i32, 2>>(&in, 40 * one));
      out[4] = i32(arrayLength(bufferView<array<i32>>(&in, 24 * one)));
      let tail = bufferArrayView<Tail>(&in, 8 * one, 36 * one);
      out[5] = i32(arrayLength(&tail.rest));
      out[6] = tail.rest[2 * one].y;
      out[7] = i32(*bufferView<u32>(&in, one << 30) < 16);
    })",
                                        {64, 6, 2, 11, 10, 3, 9, 1}));
}

GpuCase ViewWrites() {
  GpuCase test = WithCountingBuffer(ComputeCase("ViewWrites", R"(
    struct Padded { a: i32, b: vec3i }
    @group(0) @binding(1) var<storage, read_write> data: buffer<64>;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      *bufferView<Padded>(&data, 16 * groups.x) = Padded(-1, vec3(-2, -3, -4));
      *bufferView<f32>(&data, 0) = 2;
      bufferView<vec2i>(&data, 56)[groups.x] += 100;
      out[0] = *bufferView<i32>(&data, 0) >> 30;
    })",
                                                {1}));
  test.expected.push_back({Expected::From::kIntBuffer,
                           1,
                           {1 << 30, 1, 2, 3, -1, 5, 6, 7, -2, -3, -4, 11, 12, 13, 14, 115}});
  return test;
}

GpuCase UniformAndWorkgroupViews() {
  return WithCountingBuffer(ComputeCase("UniformAndWorkgroupViews", R"(
    override bytes = 32u;
    @group(0) @binding(1) var<uniform> in: buffer<64>;
    var<workgroup> scratch: buffer<bytes>;
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
      *bufferView<vec2i>(&scratch, 8 * i) = *bufferView<vec2i>(&in, 40 + 8 * i);
      workgroupBarrier();
      let words = bufferView<array<i32>>(&scratch, 0);
      out[i] = words[3 - i] + words[7 - i] + 100 * i32(arrayLength(words));
    })",
                                        {813, 812}));
}

// A store to one half of a word must leave the other alone.
GpuCase HalfViews() {
  GpuCase test = WithCountingBuffer(ComputeCase("HalfViews", R"(
    enable f16;
    @group(0) @binding(1) var<storage, read_write> data: buffer;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      *bufferView<f16>(&data, 6 * groups.x) = 2;
      *bufferView<vec3h>(&data, 8) = vec3(0, 1, 0);
      out[0] = i32((*bufferView<vec2h>(&data, 4)).y);
    })",
                                                {2}));
  test.expected.push_back({Expected::From::kIntBuffer, 1, {0, 0x40000001, 0x3c000000, 0, 4}});
  return test;
}

// The uniform buffer ends in the middle of a vector, and what lies after it must stay unseen.
GpuCase ViewsAtTheEdges() {
  GpuCase test = WithCountingBuffer(ComputeCase("ViewsAtTheEdges", R"(
    @group(0) @binding(1) var<uniform> in: buffer<36>;
    var<workgroup> scratch: buffer<20>;
    fn length_of(p: ptr<uniform, buffer<16>>) -> i32 { return i32(bufferLength(p)); }
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      out[0] = (*bufferView<vec4i>(&in, bufferLength(&scratch))).x;
      out[1] = *bufferView<i32>(&in, 44 * groups.x);
      out[2] = (*bufferView<vec4i>(&in, 32 * groups.x)).w;
      out[3] = length_of(&in);
    })",
                                                {4, 8, 8, 16}));
  test.targets = NativeTargets();
  return test;
}

GpuCase HalvesOfWords() {
  GpuCase test = ComputeCase("HalvesOfWords", R"(
    enable f16;
    @group(0) @binding(1) var<storage> in: buffer;
    var<workgroup> scratch: buffer<16>;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      let one = groups.x;
      out[0] = i32(*bufferView<f16>(&in, 6 * one));
      out[1] = i32(*bufferView<f16>(&in, 2));
      let three = *bufferView<vec3h>(&in, 8 * one);
      out[2] = i32(dot(three, vec3(100, 10, 1)));
      *bufferView<vec2i>(&scratch, 8 * one) = vec2(70000, -3);
      let pair = *bufferView<vec2i>(&scratch, 8);
      out[3] = pair.x + pair.y;
    })",
                             {4, 2, 567, 69997});
  // 1 to 8, as f16.
  test.scene.buffers.push_back(
      {{0, 1}, Pack<uint16_t>({0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800})});
  return test;
}

// A frame of 4 by 2 texels, each (x, y, 0.5, 1), shown mirrored and cropped to 3 by 2.
GpuCase External(std::string name, bool planar, std::vector<double> thousandths) {
  GpuCase test = ComputeCase(std::move(name), R"(
    @group(1) @binding(0) var video: texture_external;
    @group(1) @binding(1) var nearest: sampler;
    fn put(at: u32, color: vec4f) {
      for (var i = 0u; i < 4; i++) { out[at + i] = i32(round(color[i] * 1000)); }
    }
    @compute @workgroup_size(1) fn main() {
      put(0, vec4(vec2f(textureDimensions(video)), 0, 0));
      put(4, textureLoad(video, vec2(0, 1)));
      put(8, textureSampleBaseClampToEdge(video, nearest, vec2(2, 0.25)));
    })",
                             std::move(thousandths));
  std::vector<float> texels;
  for (const float y : {0.0F, 1.0F}) {
    for (const float x : {0.0F, 1.0F, 2.0F, 3.0F}) texels.insert(texels.end(), {x, y, 0.5, 1});
  }
  test.scene.textures = {{.point = {1, 0}, .size = {4, 2, 1}, .data = Pack(texels)},
                         {.point = {1, 0},
                          .size = {2, 1, 1},
                          .plane = 1,
                          .data = Pack<float>({1, 2, 0, 0, 3, 4, 0, 0})}};
  test.scene.samplers = {{{1, 1}}};

  const std::vector<std::vector<float>> members = {
      {1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0.25, -1},  // To (y, y + u, v / 4 - 1).
      {2, 1, 0, 0, 0, 0, 0, 0},                  // Decoding squares.
      {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0},      // The gamut swaps red and green.
      {1, 0.5, 0, 0, 0, 0, 0, 0},                // Encoding halves.
      {-0.75, 0, 1, 0, 0, 1, 0, 0},              // For samples.
      {-1, 0, 3, 0, 0, 1, 0, 0},                 // For loads.
      {0.375, 0.25, 0.875, 0.75},                // The bounds of each plane.
      {0.375, 0.5, 0.75, 0.5}};
  Bytes parameters = Pack<uint32_t>({planar ? 2U : 1U, planar ? 1U : 0U, 3, 2});
  for (const std::vector<float>& member : members) {
    const Bytes bytes = Pack(member);
    parameters.insert(parameters.end(), bytes.begin(), bytes.end());
  }
  test.scene.buffers.push_back({{1, 0}, parameters});
  test.targets = NativeTargets();
  return test;
}

GpuCase MappedExternal() {
  GpuCase test = External("ExternalYuv", true,
                          {3000, 2000, 0, 0, 18000, 4500, 0, 1000, 2000, 500, -125, 1000});
  test.options.external_textures = {{{1, 0}, {0, 5}, {0, 3}, {0, 4}}};
  return test;
}

}  // namespace

std::vector<GpuCase> MemoryCases() {
  return {
      ViewReads(),
      ViewWrites(),
      UniformAndWorkgroupViews(),
      HalfViews(),
      ViewsAtTheEdges(),
      HalvesOfWords(),
      ComputeCase("LargeArraysStartAtZero", R"(
        struct Grid { head: i32, rows: array<array<i32, 150>, 2> }
        var<private> grid: Grid;
        @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
          for (var round = 0u; round < 2; round++) {
            for (var row: array<i32, 200>; row[199 * groups.x] < 3; row[199] += 1) { out[0]++; }
          }
          out[1] = 7 + grid.head + grid.rows[groups.x][149 * groups.y];
        })",
                  {6, 7}),
      ComputeCase("Barriers", R"(
        var<workgroup> pivot: vec2i;
        @compute @workgroup_size(32) fn main(@builtin(local_invocation_index) i: u32) {
          if i == 31 { out[0] = 5; }
          storageBarrier();
          if i == 17 { pivot.y = out[0] + 1; }
          let seen = workgroupUniformLoad(&pivot).y;
          if i == 17 { pivot.y = 0; }
          if i == 0 { out[1] = seen; }
        })",
                  {5, 6}),
      ComputeCase("ContendedAtomics", R"(
        var<workgroup> product: atomic<i32>;
        var<workgroup> tickets: array<atomic<u32>, 2>;
        @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) {
          loop {
            let old = atomicLoad(&product);
            if atomicCompareExchangeWeak(&product, old, old * 2 + 1).exchanged { break; }
          }
          atomicOr(&tickets[1], 1u << atomicAdd(&tickets[0], 1));
          workgroupBarrier();
          if i == 0 { out[0] = atomicLoad(&product); out[1] = i32(atomicLoad(&tickets[1])); }
        })",
                  {65535, 65535}),
      WithCountingBuffer(ComputeCase("LoadBetweenNeighboringStores", R"(
        @group(0) @binding(1) var<storage, read_write> pair: vec2i;
        @compute @workgroup_size(1) fn main() {
          pair.x = 5;
          out[0] = pair.x;
          pair.y = 7;
        })",
                                     {5})),
      WithCountingBuffer(ComputeCase("OverlappingStores", R"(
        @group(0) @binding(1) var<storage, read_write> v: vec4i;
        @compute @workgroup_size(1) fn main() {
          v = vec4(6, 7, 3, 5);
          v.z = 8;
          v.x = 9;
          storageBarrier();
          for (var i = 0; i < 4; i++) { out[i] = v[i]; }
        })",
                                     {9, 7, 8, 5})),
      WithCountingBuffer(ComputeCase("IndexMadeFromTheLength", R"(
        @group(0) @binding(1) var<storage> in: array<i32>;
        @compute @workgroup_size(1) fn main() {
          let n = arrayLength(&in);
          out[0] = in[min(n + 1, n - 1)];
        })",
                                     {15})),
      External("ExternalRgba", false,
               {3000, 2000, 0, 0, 3000, 1000, 500, 1000, 1000, 0, 500, 1000}),
      MappedExternal(),
  };
}

}  // namespace umber::test
