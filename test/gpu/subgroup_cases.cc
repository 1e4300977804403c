// SPDX-License-Identifier: Apache-2.0
//
// Subgroup and quad operations. Four invocations take part, which fit the smallest subgroup.
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// An expression, and what each of the four invocations gets from it.
using Lanes = std::pair<std::string, std::array<double, 4>>;

// The expressions see the invocation's index `i`, and `v`, which is 3, -5, 6 and 2 in turn.
GpuCase Collective(std::string name, const std::vector<Lanes>& rows) {
  std::string source = R"(
    enable subgroups;
    @compute @workgroup_size(4)
    fn main(@builtin(subgroup_invocation_id) i: u32, @builtin(subgroup_size) size: u32) {
      let v = array(3, -5, 6, 2)[i];)";
  std::vector<double> out;
  for (const auto& [expression, values] : rows) {
    source += "\nout[" + std::to_string(out.size()) + " + i] = i32(" + expression + ");";
    out.insert(out.end(), values.begin(), values.end());
  }
  return ComputeCase(std::move(name), source + "\n}", std::move(out));
}

}  // namespace

std::vector<GpuCase> SubgroupCases() {
  return {
      Collective("Votes", {{"size >= 4 && countOneBits(size) == 1", {1, 1, 1, 1}},
                           {"subgroupElect()", {1, 0, 0, 0}},
                           {"subgroupAll(v > 0)", {0, 0, 0, 0}},
                           {"subgroupAll(v != 0)", {1, 1, 1, 1}},
                           {"subgroupAny(v < 0)", {1, 1, 1, 1}},
                           {"subgroupAny(v == 0)", {0, 0, 0, 0}},
                           {"subgroupBallot(v > 0).x", {13, 13, 13, 13}},
                           {"subgroupBallot(true).w", {0, 0, 0, 0}}}),
      Collective("Reductions", {{"subgroupAdd(v)", {6, 6, 6, 6}},
                                {"subgroupAdd(vec2(0, f32(v) / 2)).y", {3, 3, 3, 3}},
                                {"subgroupMul(v)", {-180, -180, -180, -180}},
                                {"subgroupMul(f32(v))", {-180, -180, -180, -180}},
                                {"subgroupMin(v)", {-5, -5, -5, -5}},
                                {"subgroupMin(u32(v))", {2, 2, 2, 2}},
                                {"subgroupMin(f32(v))", {-5, -5, -5, -5}},
                                {"subgroupMax(v)", {6, 6, 6, 6}},
                                {"subgroupMax(u32(v))", {-5, -5, -5, -5}},
                                {"subgroupMax(f32(v))", {6, 6, 6, 6}},
                                {"subgroupAnd(v)", {2, 2, 2, 2}},
                                {"subgroupOr(vec2(v)).y", {-1, -1, -1, -1}},
                                {"subgroupXor(u32(v))", {-4, -4, -4, -4}}}),
      Collective("Scans", {{"subgroupInclusiveAdd(v)", {3, -2, 4, 6}},
                           {"subgroupExclusiveAdd(f32(v))", {0, 3, -2, 4}},
                           {"subgroupInclusiveMul(f32(v))", {3, -15, -90, -180}},
                           {"subgroupExclusiveMul(v)", {1, 3, -15, -90}}}),
      Collective("Shuffles", {{"subgroupBroadcast(v, 2)", {6, 6, 6, 6}},
                              {"subgroupBroadcast(f32(v), 1u)", {-5, -5, -5, -5}},
                              {"subgroupBroadcastFirst(v)", {3, 3, 3, 3}},
                              {"subgroupShuffle(v, 3 - i)", {2, 6, -5, 3}},
                              {"subgroupShuffle(vec3(v), i32(i / 2)).z", {3, 3, -5, -5}},
                              {"subgroupShuffleXor(v, 1)", {-5, 3, 2, 6}},
                              {"subgroupShuffleUp(v, 1)", {kAny, 3, -5, 6}},
                              {"subgroupShuffleDown(v, 2)", {6, 2, kAny, kAny}}}),
      Collective("Quads", {{"quadBroadcast(v, 3)", {2, 2, 2, 2}},
                           {"quadSwapX(v)", {-5, 3, 2, 6}},
                           {"quadSwapY(f32(v))", {6, 2, 3, -5}},
                           {"quadSwapDiagonal(vec2(v)).y", {2, 6, -5, 3}}}),
      ComputeCase("Divergent", R"(
        enable subgroups;
        diagnostic(off, subgroup_uniformity);
        @compute @workgroup_size(4) fn main(@builtin(subgroup_invocation_id) i: u32) {
          if i % 2 == 1 { out[i] = i32(subgroupAdd(i)); } else { out[i] = -i32(subgroupMax(i)); }
        })",
                  {-2, 4, -2, 4}),
      // Each subgroup has its own id below the count, and together they hold the whole workgroup.
      ComputeCase("Ids", R"(
        enable subgroups;
        var<workgroup> members: array<atomic<i32>, 64>;
        @compute @workgroup_size(64)
        fn main(@builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32,
                @builtin(local_invocation_index) index: u32) {
          let peers = subgroupAdd(1);
          if subgroupElect() { atomicStore(&members[id], peers); }
          workgroupBarrier();
          if index == 0 {
            for (var i = 0u; i < count; i++) { out[0] += atomicLoad(&members[i]); }
          }
        })",
                  {64}),
      FragmentCase("FragmentQuads", R"(
        enable subgroups;
        @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
          let v = floor(p.x) + 10 * floor(p.y);
          return vec4(quadSwapX(v), quadSwapY(v), quadSwapDiagonal(v), quadBroadcast(v, 1));
        })",
                   {.width = 2, .height = 2}, {1, 10, 11, 1, 0, 11, 10, 1, 11, 0, 1, 1}),
  };
}

}  // namespace umber::test
