// SPDX-License-Identifier: Apache-2.0
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int kRows = 2;
layout(constant_id = 2) const uint kTile = 4;
struct Item { vec3 v; float16_t h; mat2 m; };
layout(binding = 0, scalar, row_major) buffer Data { uint count; Item items[]; };
layout(binding = 1) buffer Bytes { i8vec2 bytes[]; };
layout(binding = 1) buffer Halves { f16vec4 halves[]; };
layout(push_constant) uniform Sizes { layout(offset = 4) int n[3]; } sizes;
shared float tile[kTile * gl_WorkGroupSize.x];
shared int rounds;

float sum(inout float values[kRows], int n) {
  for (int i = 0; i < kRows; ++i) {
    switch (i + n) {
      case 1: values[i] += 1;
      case 2: continue;
      default: if (values[i] > 3) return values[i];
    }
  }
  return 0;
}

void main() {
  const uint i = gl_LocalInvocationIndex;
  float values[kRows];
  rounds = sizes.n[i % 3];
  barrier();
  for (int r = 0; r < rounds; ++r) {
    tile[i / kTile] = sum(values, r % sizes.n[0]) + items[i].m[r].y + items[i].h;
    barrier();
  }
  items[atomicCompSwap(count, 0, i)].v = vec3(subgroupClusteredAdd(tile[0], 2));
  bytes[i] += unpack8(float16BitsToInt16(halves[bytes.length()].y));
  items[i].m = inverse(items[subgroupBallotBitCount(subgroupBallot(i > 1))].m) + mat2(1);
}
