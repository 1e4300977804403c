// SPDX-License-Identifier: Apache-2.0
//
// Every texture builtin, in each dimension. Each texel tells where it lies: a colour is
// (x, y, layer or slice, level), and a depth is (x + 4 y + 16 layer + 256 level) / 1024.
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

using enum Dimension;
using enum Format;

void AppendTexel(Format format, std::array<uint32_t, 4> place, Bytes& data) {
  const auto [x, y, z, level] = place;
  Bytes texel = Pack<uint32_t>({x, y, z, level});
  if (format == kDepth32Float) {
    texel = Pack<float>({static_cast<float>(x + 4 * y + 16 * z + 256 * level) / 1024});
  } else if (format == kRgba32Float) {
    texel = Pack<float>({place.begin(), place.end()});
  } else if (format == kRgba32Sint) {
    texel = Pack<uint32_t>({0 - x, 0 - y, 0 - z, 0 - level});
  }
  data.insert(data.end(), texel.begin(), texel.end());
}

Texture Pattern(Format format, Dimension dimension, std::array<uint32_t, 3> size,
                uint32_t levels = 3) {
  Texture texture = {{1, 0}, format, dimension, size, levels};
  for (uint32_t level = 0; level < levels; ++level) {
    const auto [width, height, depth] = texture.LevelSize(level);
    for (uint32_t i = 0; i < width * height * depth; ++i) {
      AppendTexel(format, {i % width, i / width % height, i / width / height, level}, texture.data);
    }
  }
  return texture;
}

// An expression, and its components; those that are not listed go unchecked.
struct Probe {
  std::string expression;
  std::vector<double> value;
};

// Draws one probe to each pixel of a row. They see the texture `t`, the pixel's position `p`, and
// the samplers `nearest`, `linear` (which repeats) and `less`.
GpuCase Probes(std::string name, const std::string& type, Texture texture,
               const std::vector<Probe>& probes) {
  std::string source = "@group(1) @binding(0) var t: " + type + R"(;
    @group(1) @binding(1) var nearest: sampler;
    @group(1) @binding(2) var linear: sampler;
    @group(1) @binding(3) var less: sampler_comparison;
    const step = 1.0 / 1024;
    @fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
      let p = position.xy;
      return array()";
  std::vector<double> pixels;
  for (Probe probe : probes) {
    const char* padding[] = {"", "", ", 0, 0", ", 0", ""};
    const size_t size = probe.value.size();
    const std::string convert = size == 1 ? "f32(" : "vec" + std::to_string(size) + "f(";
    source += "\nvec4f(" + convert + probe.expression + ")" + padding[size] + "),";
    probe.value.resize(4, kAny);
    pixels.insert(pixels.end(), probe.value.begin(), probe.value.end());
  }
  GpuCase test = FragmentCase(std::move(name), source + ")[u32(p.x)];\n}",
                              {.width = static_cast<uint32_t>(probes.size()), .height = 2}, pixels);
  test.scene.textures = {std::move(texture)};
  test.scene.samplers = {{{1, 1}},
                         {.point = {1, 2}, .linear = true, .repeat = true},
                         {.point = {1, 3}, .compare_less = true}};
  // These two workarounds assume a linear sampler and level 0, and `less` is not such a sampler.
  test.options.workarounds = {"no_compare_2d_by_gather", "no_compare_cube_array_by_gather"};
  return test;
}

std::vector<GpuCase> FlatTextureCases() {
  return {
      Probes("Sampled1d", "texture_1d<f32>", Pattern(kRgba32Float, k1d, {4, 1, 1}, 1),
             {{"textureDimensions(t)", {4}},
              {"textureDimensions(t, 0)", {4}},
              {"textureNumLevels(t)", {1}},
              {"textureLoad(t, 3, 0)", {3, 0, 0, 0}},
              {"textureSample(t, nearest, 0.625)", {2, 0, 0, 0}},
              {"textureSampleLevel(t, linear, 0.5, 0)", {1.5, 0, 0, 0}}}),
      Probes(
          "Sampled2d", "texture_2d<f32>", Pattern(kRgba32Float, k2d, {4, 4, 1}),
          {{"textureDimensions(t)", {4, 4}},
           {"textureDimensions(t, 1u)", {2, 2}},
           {"textureNumLevels(t)", {3}},
           {"textureLoad(t, vec2(3, 1), 0)", {3, 1, 0, 0}},
           {"textureLoad(t, vec2u(1, 0), 1u)", {1, 0, 0, 1}},
           {"textureSample(t, nearest, vec2(0.625, 0.375))", {2, 1, 0, 0}},
           {"textureSample(t, nearest, vec2(0.625, 0.375), vec2(1, 2))", {3, 3, 0, 0}},
           {"textureSample(t, linear, vec2(0.5, 0.25))", {1.5, 0.5, 0, 0}},
           {"textureSample(t, nearest, p / 2).w", {1}},
           {"textureSampleBias(t, nearest, p / 4, 2).w", {2}},
           {"textureSampleBias(t, nearest, p / 4, 1, vec2(-8, -8))", {kAny, 0, 0, 1}},
           {"textureSampleLevel(t, nearest, vec2(0.75, 0.25), 1)", {1, 0, 0, 1}},
           {"textureSampleLevel(t, nearest, vec2(0.75, 0.25), 1, vec2(-1, 1))", {0, 1, 0, 1}},
           {"textureSampleGrad(t, nearest, vec2(0.75), vec2(0.5, 0), vec2(0, 0.5))", {1, 1, 0, 1}},
           {"textureSampleGrad(t, nearest, vec2(0.1), vec2(0.25, 0), vec2(), vec2(2, 1))",
            {2, 1, 0, 0}},
           {"textureSampleBaseClampToEdge(t, linear, vec2(0, 1))", {0, 3, 0, 0}}}),
      Probes("Gather2d", "texture_2d<f32>", Pattern(kRgba32Float, k2d, {4, 4, 1}),
             {{"textureGather(0, t, nearest, vec2(0.5))", {1, 2, 2, 1}},
              {"textureGather(1u, t, nearest, vec2(0.5))", {2, 2, 1, 1}},
              {"textureGather(0, t, nearest, vec2(0.5), vec2(1, -1))", {2, 3, 3, 2}}}),
      // Out of bounds, a load gives some texel or zero, and a size is anything at all.
      Probes("LoadOutOfBounds", "texture_2d_array<f32>", Pattern(kRgba32Float, k2dArray, {4, 4, 3}),
             {{"abs(textureLoad(t, vec2(-9, 1 << 30), 0, 0) - 1.5) <= vec4(1.5)", {1, 1, 1, 1}},
              {"abs(textureLoad(t, vec2(3), 1 << 30, 0) - 1.5) <= vec4(1.5)", {1, 1, 1, 1}},
              {"abs(textureLoad(t, vec2(3), 0, -i32(p.x)) - 1.5) <= vec4(1.5)", {1, 1, 1, 1}}}),
      Probes(
          "Sampled2dArray", "texture_2d_array<f32>", Pattern(kRgba32Float, k2dArray, {4, 4, 3}),
          {{"textureDimensions(t, 2)", {1, 1}},
           {"textureNumLayers(t)", {3}},
           {"textureLoad(t, vec2(3, 1), 2u, 0)", {3, 1, 2, 0}},
           {"textureLoad(t, vec2u(1, 0), 1, 1u)", {1, 0, 1, 1}},
           {"textureSample(t, nearest, vec2(0.625, 0.375), 1)", {2, 1, 1, 0}},
           {"textureSample(t, nearest, vec2(0.625, 0.375), 9u, vec2(1, 2))", {3, 3, 2, 0}},
           {"textureSample(t, nearest, vec2(0.625, 0.375), -1)", {2, 1, 0, 0}},
           {"textureSampleBias(t, nearest, p / 4, 1, 2)", {0, 0, 1, 2}},
           {"textureSampleLevel(t, nearest, vec2(0.75, 0.25), 2, 1)", {1, 0, 2, 1}},
           {"textureSampleGrad(t, nearest, vec2(0.75), 1, vec2(0.5, 0), vec2())", {1, 1, 1, 1}}}),
      Probes("Gather2dArray", "texture_2d_array<f32>", Pattern(kRgba32Float, k2dArray, {4, 4, 3}),
             {{"textureGather(2, t, nearest, vec2(0.5), 2)", {2, 2, 2, 2}},
              {"textureGather(1, t, nearest, vec2(0.5), 1u, vec2(0, 1))", {3, 3, 2, 2}}}),
      Probes("Unsigned2d", "texture_2d<u32>", Pattern(kRgba32Uint, k2d, {4, 4, 1}),
             {{"textureLoad(t, vec2(1, 0), 1)", {1, 0, 0, 1}},
              {"textureGather(0, t, nearest, vec2(0.5))", {1, 2, 2, 1}}}),
      Probes("Signed2d", "texture_2d<i32>", Pattern(kRgba32Sint, k2d, {4, 4, 1}),
             {{"textureLoad(t, vec2(3, 2), 0)", {-3, -2, 0, 0}},
              {"textureGather(1, t, nearest, vec2(0.5))", {-2, -2, -1, -1}}}),
      Probes("Multisampled", "texture_multisampled_2d<f32>",
             {.point = {1, 0}, .size = {4, 2, 1}, .samples = 4, .data = Pack<float>({5, 6, 7, 8})},
             {{"textureDimensions(t)", {4, 2}},
              {"textureNumSamples(t)", {4}},
              {"textureLoad(t, vec2(3, 1), 2u)", {5, 6, 7, 8}}}),
  };
}

// A cube's faces run +x, -x, +y, -y, +z, -z. On +x, u follows -z and v follows -y. On -z, u follows
// -x and v follows -y.
std::vector<GpuCase> SolidTextureCases() {
  return {
      Probes(
          "Sampled3d", "texture_3d<f32>", Pattern(kRgba32Float, k3d, {4, 4, 8}),
          {{"textureDimensions(t, 1)", {2, 2, 4}},
           {"textureLoad(t, vec3(3, 1, 7), 0)", {3, 1, 7, 0}},
           {"textureSample(t, nearest, vec3(0.625, 0.375, 0.7))", {2, 1, 5, 0}},
           {"textureSample(t, nearest, vec3(0.1), vec3(1, 2, 3))", {1, 2, 3, 0}},
           {"textureSampleBias(t, nearest, vec3(p / 4, 0.9), 2)", {0, 0, 1, 2}},
           {"textureSampleLevel(t, nearest, vec3(0.75, 0.25, 0.9), 1)", {1, 0, 3, 1}},
           {"textureSampleGrad(t, nearest, vec3(0.9), vec3(0, 0, 0.25), vec3())", {1, 1, 3, 1}}}),
      Probes("SampledCube", "texture_cube<f32>", Pattern(kRgba32Float, kCube, {4, 4, 6}),
             {{"textureDimensions(t)", {4, 4}},
              {"textureSample(t, nearest, vec3(1, 0.25, -0.75))", {3, 1, 0, 0}},
              {"textureSampleBias(t, nearest, vec3(0.25, -0.75, -1), 0)", {1, 3, 5, 0}},
              {"textureSampleLevel(t, nearest, vec3(0.25, -0.75, -1), 1)", {0, 1, 5, 1}},
              {"textureSampleGrad(t, nearest, vec3(0, 1, 0), vec3(4, 0, 0), vec3(0, 0, 4))",
               {0, 0, 2, 2}}}),
      Probes("GatherCube", "texture_cube<f32>", Pattern(kRgba32Float, kCube, {4, 4, 6}),
             {{"textureGather(0, t, nearest, vec3(1, 0, 0))", {1, 2, 2, 1}}}),
      Probes("SampledCubeArray", "texture_cube_array<f32>",
             Pattern(kRgba32Float, kCubeArray, {4, 4, 12}),
             {{"textureDimensions(t, 1)", {2, 2}},
              {"textureNumLayers(t)", {2}},
              {"textureSample(t, nearest, vec3(1, 0.25, -0.75), 1)", {3, 1, 6, 0}},
              {"textureSampleBias(t, nearest, vec3(0.25, -0.75, -1), 1u, 0)", {1, 3, 11, 0}},
              {"textureSampleLevel(t, nearest, vec3(0.25, -0.75, -1), 1, 1)", {0, 1, 11, 1}},
              {"textureSampleGrad(t, nearest, vec3(0, 1, 0), 1, vec3(4, 0, 0), vec3(0, 0, 4))",
               {0, 0, 8, 2}},
              {"textureGather(2, t, nearest, vec3(-1, 0, 0), 1)", {7, 7, 7, 7}}}),
  };
}

std::vector<GpuCase> DepthTextureCases() {
  const Texture flat = Pattern(kDepth32Float, k2d, {4, 4, 1});
  const Texture array = Pattern(kDepth32Float, k2dArray, {4, 4, 3});
  const Texture cube = Pattern(kDepth32Float, kCube, {4, 4, 6});
  const Texture cubes = Pattern(kDepth32Float, kCubeArray, {4, 4, 12});
  return {
      Probes("Depth2d", "texture_depth_2d", flat,
             {{"textureDimensions(t, 1)", {2, 2}},
              {"textureNumLevels(t)", {3}},
              {"textureLoad(t, vec2(1, 1), 1) / step", {261}},
              {"textureSample(t, nearest, vec2(0.625, 0.375)) / step", {6}},
              {"textureSample(t, nearest, vec2(0.625, 0.375), vec2(1, 2)) / step", {15}},
              {"textureSampleLevel(t, nearest, vec2(0.75, 0.25), 1u) / step", {257}},
              {"textureGather(t, nearest, vec2(0.5)) / step", {9, 10, 6, 5}}}),
      Probes("Compare2d", "texture_depth_2d", flat,
             {{"textureSampleCompare(t, less, vec2(0.625, 0.375), 5.5 * step)", {1}},
              {"textureSampleCompare(t, less, vec2(0.625, 0.375), 6.5 * step)", {0}},
              {"textureSampleCompare(t, less, vec2(0.625, 0.375), 6.5 * step, vec2(1, 0))", {1}},
              {"textureSampleCompare(t, less, p, 500 * step)", {1}},
              {"textureSampleCompareLevel(t, less, p, 500 * step)", {0}},
              {"textureSampleCompareLevel(t, less, vec2(0.1), 3 * step, vec2(0, 1))", {1}},
              {"textureGatherCompare(t, less, vec2(0.5), 7 * step)", {1, 1, 0, 0}},
              {"textureGatherCompare(t, less, vec2(0.5), 6.5 * step, vec2(1, 0))", {1, 1, 1, 0}}}),
      Probes("Depth2dArray", "texture_depth_2d_array", array,
             {{"textureNumLayers(t)", {3}},
              {"textureLoad(t, vec2(1, 1), 2, 1) / step", {293}},
              {"textureSample(t, nearest, vec2(0.625, 0.375), 1) / step", {22}},
              {"textureSampleLevel(t, nearest, vec2(0.75, 0.25), 2u, 1) / step", {289}},
              {"textureGather(t, nearest, vec2(0.5), 1) / step", {25, 26, 22, 21}}}),
      Probes("Compare2dArray", "texture_depth_2d_array", array,
             {{"textureSampleCompare(t, less, vec2(0.625, 0.375), 1, 21.5 * step)", {1}},
              {"textureSampleCompare(t, less, vec2(0.625, 0.375), 1, 22.5 * step)", {0}},
              {"textureSampleCompareLevel(t, less, vec2(0.1), 2u, 31 * step)", {1}},
              {"textureSampleCompareLevel(t, less, p, 2u, 500 * step)", {0}},
              {"textureGatherCompare(t, less, vec2(0.5), 1, 23 * step)", {1, 1, 0, 0}}}),
      Probes("DepthCube", "texture_depth_cube", cube,
             {{"textureSample(t, nearest, vec3(0.25, -0.75, -1)) / step", {93}},
              {"textureSampleLevel(t, nearest, vec3(0.25, -0.75, -1), 1) / step", {340}}}),
      Probes("GatherDepthCube", "texture_depth_cube", cube,
             {{"textureGather(t, nearest, vec3(1, 0, 0)) / step", {9, 10, 6, 5}}}),
      Probes("CompareCube", "texture_depth_cube", cube,
             {{"textureSampleCompare(t, less, vec3(0.25, -0.75, -1), 92.5 * step)", {1}},
              {"textureSampleCompareLevel(t, less, vec3(0.25, -0.75, -1), 93.5 * step)", {0}}}),
      Probes("GatherCompareCube", "texture_depth_cube", cube,
             {{"textureGatherCompare(t, less, vec3(1, 0, 0), 7 * step)", {1, 1, 0, 0}}}),
      Probes("DepthCubeArray", "texture_depth_cube_array", cubes,
             {{"textureNumLayers(t)", {2}},
              {"textureSample(t, nearest, vec3(0.25, -0.75, -1), 1) / step", {189}},
              {"textureSampleLevel(t, nearest, vec3(0.25, -0.75, -1), 1, 1) / step", {436}},
              {"textureGather(t, nearest, vec3(1, 0, 0), 1) / step", {105, 106, 102, 101}}}),
      Probes("CompareCubeArray", "texture_depth_cube_array", cubes,
             {{"textureSampleCompare(t, less, vec3(0.25, -0.75, -1), 1, 188.5 * step)", {1}},
              {"textureSampleCompareLevel(t, less, vec3(0.25, -0.75, -1), 1, 189.5 * step)", {0}},
              {"textureGatherCompare(t, less, vec3(1, 0, 0), 1, 103 * step)", {1, 1, 0, 0}}}),
      Probes("DepthMultisampled", "texture_depth_multisampled_2d",
             {{1, 0}, kDepth32Float, k2d, {4, 2, 1}, 1, 4, 0, Pack<float>({0.25})},
             {{"textureDimensions(t)", {4, 2}},
              {"textureNumSamples(t)", {4}},
              {"textureLoad(t, vec2(3, 1), 3)", {0.25}}}),
  };
}

// Runs `body` once with the storage texture `t`, which starts as `texture` or else as zeros.
GpuCase Storage(std::string name, const std::string& type, Texture texture, const std::string& body,
                std::vector<double> out, std::vector<double> texels) {
  GpuCase test = ComputeCase(std::move(name),
                             "@group(1) @binding(0) var t: texture_storage_" + type +
                                 ";\n@compute @workgroup_size(1) fn main() {\n" + body + "\n}",
                             std::move(out));
  texture.point = {1, 0};
  texture.data.resize(texture.LevelBytes(0));
  test.scene.textures = {std::move(texture)};
  if (!texels.empty()) test.expected.push_back({Expected::From::kTexture, 0, std::move(texels)});
  return test;
}

std::vector<GpuCase> StorageTextureCases() {
  return {
      Storage("Store1d", "1d<r32float, write>", {{}, kR32Float, k1d, {3, 1, 1}},
              "textureStore(t, 2u, vec4(1.5)); out[0] = i32(textureDimensions(t));", {3},
              {0, 0, 1.5}),
      Storage("Store2d", "2d<rgba8unorm, write>", {{}, kRgba8Unorm, k2d, {1, 2, 1}},
              "textureStore(t, vec2(0, 1), vec4(1, 0.2, 0, 2));"
              "out[0] = i32(textureDimensions(t).y);",
              {2}, {0, 0, 0, 0, 255, 51, 0, 255}),
      Storage("Store2dArray", "2d_array<r32sint, write>", {{}, kR32Sint, k2dArray, {2, 1, 3}},
              "textureStore(t, vec2u(1, 0), 1, vec4(-7)); out[0] = i32(textureNumLayers(t));", {3},
              {0, 0, 0, -7, 0, 0}),
      Storage("Store3d", "3d<r32uint, write>", {{}, kR32Uint, k3d, {2, 1, 3}},
              "textureStore(t, vec3(0, 0, 2), vec4(9u)); out[0] = i32(textureDimensions(t).z);",
              {3}, {0, 0, 0, 0, 9, 0}),
      Storage("StoreBgra", "2d<bgra8unorm, write>", {{}, kBgra8Unorm},
              "textureStore(t, vec2(0), vec4(1, 0.2, 0.4, 0)); out[0] = 1;", {1},
              {102, 51, 255, 0}),
      Storage("LoadBgra", "2d<bgra8unorm, read>", {.format = kBgra8Unorm, .data = {1, 2, 3, 4}},
              "out[0] = i32(round(textureLoad(t, vec2(0)).r * 255));", {3}, {}),
      Storage("Load2dArray", "2d_array<rgba32uint, read>",
              Pattern(kRgba32Uint, k2dArray, {4, 4, 3}, 1),
              "let v = vec4i(textureLoad(t, vec2(3, 1), 2u));"
              "out[0] = v.x; out[1] = v.y; out[2] = v.z;",
              {3, 1, 2}, {}),
      Storage("ReadWrite", "2d<r32sint, read_write>",
              {.format = kR32Sint, .size = {2, 1, 1}, .data = Pack<int32_t>({5, 0})},
              "let before = textureLoad(t, vec2(1, 0));"
              "textureStore(t, vec2(1, 0), textureLoad(t, vec2(0, 0)) * 3);"
              "textureBarrier();"
              "out[0] = textureLoad(t, vec2(1, 0)).x; out[1] = before.x; out[2] = before.w;",
              {15, 0, 1}, {5, 15}),
  };
}

// `zero` is an i32 that no compiler can fold.
GpuCase WildProbes(std::string name, const std::string& type, Texture texture,
                   const std::vector<Probe>& probes) {
  GpuCase test = Probes(std::move(name), type, std::move(texture), probes);
  test.source.insert(test.source.find("return array("), R"(
    let zero = i32(p.y) / 2;
    let least = zero - 0x7fffffff - 1;
    let most = ~u32(zero);
  )");
  return test;
}

// Sampling clamps a layer, a level and a bias, however far out they are.
std::vector<GpuCase> WildIndexCases() {
  return {
      WildProbes("WildLayers", "texture_2d_array<f32>", Pattern(kRgba32Float, k2dArray, {4, 4, 3}),
                 {{"textureSample(t, nearest, vec2(0.1), least).z", {0}},
                  {"textureSample(t, nearest, vec2(0.1), ~least).z", {2}},
                  {"textureSample(t, nearest, vec2(0.1), most).z", {2}},
                  {"textureSampleLevel(t, nearest, vec2(0.1), 0xffffffffu, 0).z", {2}},
                  {"textureSampleLevel(t, nearest, vec2(0.1), zero + 65536, 0).z", {2}},
                  {"textureGather(2, t, nearest, vec2(0.5), most)", {2, 2, 2, 2}},
                  {"textureSampleLevel(t, nearest, vec2(0.1), 0, f32(zero + 99)).w", {2}},
                  {"textureSampleLevel(t, nearest, vec2(0.1), 0, f32(least)).w", {0}},
                  {"textureSampleBias(t, nearest, p / 4, 0, f32(most)).w", {2}}}),
      WildProbes("WildCubes", "texture_cube_array<f32>",
                 Pattern(kRgba32Float, kCubeArray, {4, 4, 12}),
                 {{"textureSample(t, nearest, vec3(0, 1, 0), zero - 1).z", {2}},
                  {"textureSample(t, nearest, vec3(0, 1, 0), zero + 2).z", {8}},
                  {"textureSample(t, nearest, vec3(0, 1, 0), least).z", {2}},
                  {"textureSample(t, nearest, vec3(0, 1, 0), zero + (1 << 29)).z", {8}},
                  {"textureSample(t, nearest, vec3(0, 1, 0), most).z", {8}}}),
      WildProbes("WildDepths", "texture_depth_2d_array",
                 Pattern(kDepth32Float, k2dArray, {4, 4, 3}),
                 {{"textureSampleLevel(t, nearest, vec2(0.1), 0, zero + 99) / step", {512}},
                  {"textureSampleLevel(t, nearest, vec2(0.1), 0, least) / step", {0}},
                  {"textureSampleCompare(t, less, vec2(0.1), most, 31 * step)", {1}},
                  {"textureSampleCompareLevel(t, less, vec2(0.1), least, 3 * step)", {0}},
                  {"textureSampleCompareLevel(t, less, vec2(0.1), 1, 18 * step, vec2(0, 1))", {1}},
                  {"textureSampleCompare(t, less, vec2(0.1), 1, 18 * step, vec2(0, 1))", {1}}}),
  };
}

// A texel that is read before a later operand writes it keeps its old value.
GpuCase TexelsInOrder() {
  GpuCase test = Storage("TexelsInOrder", "2d<r32sint, read_write>",
                         {.format = kR32Sint, .size = {3, 1, 1}, .data = Pack<int32_t>({1, 0, 0})},
                         R"(
    out[0] = first() * 100 + bump() * 10 + textureLoad(t, vec2(0)).x;
    textureStore(t, vec2(textureLoad(t, vec2(0)).x, 0), vec4(bump()));
    textureStore(t, vec2(bump(), -1), vec4(bump()));)",
                         {122}, {5, 0, 3});
  test.source += R"(
    fn first() -> i32 { return textureLoad(t, vec2(0)).x; }
    fn bump() -> i32 {
      textureStore(t, vec2(0), vec4(first() + 1));
      return first();
    })";
  return test;
}

GpuCase HandlesAsValues() {
  GpuCase test = Probes("HandlesAsValues", "texture_2d<f32>", Pattern(kRgba32Float, k2d, {4, 4, 1}),
                        {{"outer(t, nearest)", {2, 1, 0, 0}}, {"outer(t, linear).xy", {1.5, 0.5}}});
  test.source += R"(
    fn inner(s: sampler, image: texture_2d<f32>) -> vec4f {
      return textureSampleLevel(image, s, vec2(0.5001, 0.2501), 0);
    }
    fn outer(image: texture_2d<f32>, s: sampler) -> vec4f {
      let same = image;
      return inner(s, same);
    })";
  return test;
}

}  // namespace

std::vector<GpuCase> TextureCases() {
  std::vector<GpuCase> cases = {HandlesAsValues(), TexelsInOrder()};
  for (const auto& group : {FlatTextureCases(), SolidTextureCases(), DepthTextureCases(),
                            StorageTextureCases(), WildIndexCases()}) {
    cases.insert(cases.end(), group.begin(), group.end());
  }
  return cases;
}

}  // namespace umber::test
