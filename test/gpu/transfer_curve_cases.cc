// SPDX-License-Identifier: Apache-2.0
//
// The HLG and PQ curves of external textures, at points whose values BT.2100 and BT.2408 give.
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

using Terms = std::vector<float>;

// Converts a row of gray texels, and gives each result in thousandths.
GpuCase Converted(std::string name, const Terms& decode, const Terms& encode,
                  const std::vector<float>& grays, std::vector<double> thousandths) {
  GpuCase test = ComputeCase(std::move(name), R"(
    @group(1) @binding(0) var video: texture_external;
    @compute @workgroup_size(1) fn main() {
      for (var x = 0u; x < textureDimensions(video).x; x++) {
        out[x] = i32(round(textureLoad(video, vec2(x, 0)).g * 1000));
      }
    })",
                             std::move(thousandths));
  test.expected[0].tolerance = 1;
  const auto width = static_cast<uint32_t>(grays.size());
  std::vector<float> texels;
  for (const float gray : grays) texels.insert(texels.end(), {gray, gray, gray, 1});
  test.scene.textures = {{.point = {1, 0}, .size = {width, 1, 1}, .data = Pack(texels)},
                         {.point = {1, 0}, .plane = 1, .data = Bytes(16)}};

  const Terms gamut = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
  const Terms in_place = {1, 0, 0, 0, 0, 1, 0, 0};
  Bytes parameters = Pack<uint32_t>({1, 1, width, 1});
  for (const Terms& member : {Terms(12), decode, gamut, encode, in_place, in_place, Terms(8)}) {
    const Bytes bytes = Pack(member);
    parameters.insert(parameters.end(), bytes.begin(), bytes.end());
  }
  test.scene.buffers.push_back({{1, 0}, parameters});
  test.targets = NativeTargets();
  return test;
}

}  // namespace

// Light is in units of 1,000 nits, so a result is in nits.
std::vector<GpuCase> TransferCurveCases() {
  const Terms same = {1, 1, 0, 1, 1e6, 0, 0, 0};
  const Terms hlg = {1.2F, 0.2627F, 0.6780F, 0.0593F, 1, 0, 0, 1};
  const Terms pq = {0, 0, 0, 0, 10, 0, 0, 2};
  return {
      Converted("FromHlg", hlg, same, {0, 0.38F, 0.75F, 1, -1}, {0, 26, 203, 1000, 0}),
      Converted("ToHlg", same, hlg, {0, 0.026F, 0.203F, 1}, {0, 378, 750, 1000}),
      Converted("FromPq", pq, same, {0, 0.38F, 0.5807F, 0.7518F, 2}, {0, 26, 203, 1000, 10000}),
      Converted("ToPq", same, pq, {0, 0.1F, 0.203F, 1, 20}, {0, 508, 581, 752, 1000}),
  };
}

}  // namespace umber::test
