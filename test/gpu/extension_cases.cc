// SPDX-License-Identifier: Apache-2.0
//
// Binding arrays, 64-bit types, atomics on texels, and what native engines add to a stage.
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

using enum Target;

Texture OneTexel(BindingPoint point, float red) {
  return {.point = point, .format = Format::kR32Float, .data = Pack<float>({red})};
}

// Each invocation has an index of its own, and the last two are out of range.
GpuCase TextureArrayCase(std::string name, const std::string& size) {
  GpuCase test = ComputeCase(std::move(name),
                             R"(
    enable wgpu_binding_array;
    @group(0) @binding(1) var textures: binding_array<texture_2d<f32>)" +
                                 size + R"(>;
    @group(0) @binding(2) var after: texture_2d<f32>;
    fn red(t: texture_2d<f32>) -> i32 { return i32(textureLoad(t, vec2(0), 0).r); }
    @compute @workgroup_size(5) fn main(@builtin(local_invocation_index) i: u32) {
      out[i] = red(textures[select(i32(i), -1, i == 4)]) + red(after) + red(textures[1]) * 1000;
    })",
                             {20110, 20120, 20130, 20130, 20130});
  test.scene.textures = {OneTexel({0, 1}, 10), OneTexel({0, 1}, 20), OneTexel({0, 1}, 30),
                         OneTexel({0, 2}, 100)};
  return OnlyFor({kSpirv, kHlsl}, test);
}

GpuCase SamplerArrayCase() {
  GpuCase test = FragmentCase("SamplerArray", R"(
    enable wgpu_binding_array;
    @group(0) @binding(0) var t: texture_2d<f32>;
    @group(0) @binding(1) var samplers: binding_array<sampler, 2>;
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      return textureSampleLevel(t, samplers[u32(p.x)], vec2(1.25, 0.5), 0);
    })",
                              {.width = 2, .height = 1}, {7, 0, 0, 1, 3, 0, 0, 1});
  test.scene.textures = {
      {.format = Format::kR32Float, .size = {2, 1, 1}, .data = Pack<float>({3, 7})}};
  test.scene.samplers = {{{0, 1}}, {.point = {0, 1}, .repeat = true}};
  return OnlyFor({kSpirv, kMsl, kHlsl}, test);
}

// Each buffer has a length of its own, by which its indices are clamped. Lavapipe gives every
// invocation the length of the first one's buffer, so they ask for it together.
GpuCase BufferArrayCase() {
  GpuCase test = ComputeCase("BufferArray", R"(
    enable wgpu_binding_array;
    struct List { count: atomic<i32>, items: array<i32> }
    struct Scale { by: vec4i }
    @group(0) @binding(1) var<storage, read_write> lists: binding_array<List>;
    @group(0) @binding(2) var<uniform> scales: binding_array<Scale, 2>;
    fn last(items: ptr<storage, array<i32>, read_write>) -> i32 { return items[99]; }
    @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
      atomicAdd(&lists[i].count, 1);
      for (var k = 0u; k < 3; k++) {
        let found = last(&lists[k].items) * scales[i].by.y + i32(arrayLength(&lists[k].items)) * 1000;
        if k == i { out[i] = found; }
      }
    })",
                             {1010, 3024, 3024});
  test.scene.buffers.insert(test.scene.buffers.end(), {{{0, 1}, Pack<int>({0, 5})},
                                                       {{0, 1}, Pack<int>({0, 6, 7, 8})},
                                                       {{0, 2}, Pack<int>({0, 2, 0, 0})},
                                                       {{0, 2}, Pack<int>({0, 3, 0, 0})}});
  test.expected.push_back({Expected::From::kIntBuffer, 1, {1}});
  test.expected.push_back({Expected::From::kIntBuffer, 2, {2}});
  return OnlyFor({kSpirv, kHlsl}, test);
}

// DXC crashes on such an index unless it is kept from folding.
GpuCase FoldedIndexCase() {
  GpuCase test = ComputeCase("BufferArrayIndexThatFolds", R"(
    enable wgpu_binding_array;
    struct Scale { by: vec4i }
    @group(0) @binding(1) var<uniform> scales: binding_array<Scale, 2>;
    fn scale(i: u32) -> i32 { return scales[i & 1].by.y; }
    @compute @workgroup_size(1) fn main() { out[0] = scale(3); })",
                             {3});
  test.scene.buffers.insert(test.scene.buffers.end(),
                            {{{0, 1}, Pack<int>({0, 2, 0, 0})}, {{0, 1}, Pack<int>({0, 3, 0, 0})}});
  return OnlyFor({kSpirv, kHlsl}, test);
}

struct WideRow {
  std::string expression;  // Of 64 bits. It may use `one`, which no compiler can fold.
  uint64_t bits;
};

// Each row is evaluated twice: by the device, and as a constant.
GpuCase WideCase(std::string name, const std::string& enable, const std::vector<WideRow>& rows) {
  std::string source = "enable " + enable + R"(;
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {)";
  std::vector<double> out;
  for (const char* one : {"let one = i + 1;", "const one = 1u;"}) {
    source += std::string("{") + one;
    for (const auto& [expression, bits] : rows) {
      const std::string at = std::to_string(out.size());
      source += "\n{ let words = bitcast<vec2i>(" + expression + "); out[" + at +
                "] = words.x; out[" + at + " + 1] = words.y; }";
      out.push_back(static_cast<int32_t>(bits));
      out.push_back(static_cast<int32_t>(bits >> 32));
    }
    source += "}";
  }
  return ComputeCase(std::move(name), source + "}", std::move(out));
}

GpuCase Int64Case() {
  return OnlyFor({kSpirv, kMsl, kHlsl, kGlsl},
                 WideCase("Int64", "shader_int64",
                          {{"u64(one) << 40", 0x10000000000},
                           {"0xffffffffflu + u64(one)", 0x1000000000},
                           {"u64(one) * 0x123456789lu * 16", 0x1234567890},
                           {"(i64(one) - 0x300000001li) / 3", 0xffffffff00000000},
                           {"(i64(one) - 0x300000003li) % 3", 0xfffffffffffffffe},
                           {"(-i64(one) * 0x800000000li) >> 35", UINT64_MAX},
                           {"~u64(one) >> 32", 0xffffffff},
                           {"u64(-i32(one))", UINT64_MAX},
                           {"i64(0xffffffffu * one)", 0xffffffff},
                           {"u64(f32(one) * 0x1p40f)", 0x10000000000},
                           {"i64(f32(one) * -0x1p100f)", 0x8000000000000000},
                           {"u64(f32(one) * -2)", 0},

                           {"abs(-i64(one) * 0x500000000li)", 0x500000000},

                           {"min(u64(one) << 63, 5)", 5},
                           {"max(vec2(-i64(one)), vec2(7li, -9)).y", UINT64_MAX},

                           {"dot(vec2(u64(one) << 32, 2), vec2(3lu, 4))", 0x300000008},
                           {"select(1lu, 2lu, (u64(one) << 32) > 7)", 2},
                           {"bitcast<i64>(vec2(one, 2))", 0x200000001}}));
}

// As for 32 bits, these are defined at run time, and errors in a constant.
GpuCase Int64GuardCase() {
  return OnlyFor({kSpirv, kMsl, kHlsl, kGlsl}, ComputeCase("Int64Guards", R"(
    enable shader_int64;
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
      let least = i64(i + 1) << 63;
      out[0] = i32(least / i64(i) == least);
      out[1] = i32(least / (i64(i) - 1) == least);
      out[2] = i32(least % (i64(i) - 1));
      out[3] = i32(7lu % u64(i));
      out[4] = i32(1lu << (i + 66));
      out[5] = i32(-least == least && least - 1 > 0);
    })",
                                                           {1, 1, 0, 0, 4, 1}));
}

GpuCase F64Case() {
  return OnlyFor({kSpirv, kHlsl, kGlsl},
                 WideCase("F64", "shader_f64",
                          {{"f64(one) + 0x1p-52lf", 0x3ff0000000000001},
                           {"f64(one) * 0.1", 0x3fb999999999999a},
                           {"f64(one) * 0x1p1000lf / 4", 0x7e50000000000000},
                           {"-f64(f32(one) / 2)", 0xbfe0000000000000},
                           {"abs(min(vec2(f64(one), -3), vec2(2lf)).y)", 0x4008000000000000},
                           {"f64(i32(f64(one) * 0x1p40))", 0x41dfffffffc00000},
                           {"f64(u32(f64(one) * 4294967294.5))", 0x41efffffffc00000}}));
}

GpuCase WideLayoutCase() {
  GpuCase test = ComputeCase("WideLayout", R"(
    enable shader_int64;
    struct Wide { a: u32, b: u64, c: vec3<i64>, d: u32, e: array<vec2<u64>, 2> }
    @group(0) @binding(1) var<uniform> from_host: Wide;
    @group(0) @binding(2) var<storage, read_write> to_host: Wide;
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
      out[0] = i32(from_host.e[i + 1][i + 1] >> 32);
      out[1] = i32(from_host.c[i + 2]);
      to_host = from_host;
      to_host.b += 1lu << 32;
    })",
                             {23, 12});
  std::vector<int> words(24);
  for (size_t i = 0; i < words.size(); ++i) words[i] = static_cast<int>(i);
  test.scene.buffers.push_back({{0, 1}, Pack(words)});
  test.scene.buffers.push_back({{0, 2}, Bytes(96)});
  test.expected.push_back(
      {Expected::From::kIntBuffer, 2, {0,  0,  2,  4, 0,  0,  0,  0,  8,  9,  10, 11,
                                       12, 13, 14, 0, 16, 17, 18, 19, 20, 21, 22, 23}});
  return OnlyFor({kSpirv, kMsl, kHlsl, kGlsl}, test);
}

GpuCase WideAtomicCase(std::string name, const std::string& body, std::vector<double> words) {
  GpuCase test = ComputeCase(std::move(name),
                             R"(
    enable shader_int64;
    struct Cells { a: atomic<u64>, b: atomic<u64> }
    @group(0) @binding(1) var<storage, read_write> cells: Cells;
    var<workgroup> sum: atomic<i64>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {)" +
                                 body + "}",
                             {0});
  test.scene.buffers.push_back({{0, 1}, Pack<int>({0, 0, 9, 9})});
  test.expected = {{Expected::From::kIntBuffer, 1, std::move(words)}};
  return test;
}

GpuCase TexelAtomicCase() {
  GpuCase test = ComputeCase("TexelAtomics", R"(
    enable texture_atomic;
    @group(0) @binding(1) var t: texture_storage_2d<r32uint, atomic>;
    @group(0) @binding(2) var layers: texture_storage_2d_array<r32sint, atomic>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      textureAtomicAdd(t, vec2(0, 0), i);
      textureAtomicAnd(t, vec2(1, 0), ~(1u << i));
      textureAtomicOr(t, vec2(2, 0), 16u << i);
      textureAtomicXor(t, vec2u(3, 0), i + 1);
      textureAtomicMin(layers, vec2(0), 0, -i32(i));
      textureAtomicMax(layers, vec2(0), 1, i32(i) - 2);
    })",
                             {0});
  test.scene.textures = {{{0, 1}, Format::kR32Uint, Dimension::k2d, {4, 1, 1}},
                         {{0, 2}, Format::kR32Sint, Dimension::k2dArray, {1, 1, 2}}};
  test.scene.textures[0].data = Pack<int>({1, 255, 1, 1});
  test.scene.textures[1].data = Pack<int>({5, -9});
  test.expected = {{Expected::From::kTexture, 0, {7, 240, 241, 5}},
                   {Expected::From::kTexture, 1, {-3, 1}}};
  return test;
}

GpuCase WideTexelCase() {
  GpuCase test = ComputeCase("WideTexelAtomics", R"(
    enable texture_atomic, shader_int64;
    @group(0) @binding(1) var t: texture_storage_2d<r64uint, atomic>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      textureAtomicMax(t, vec2(0, 0), (u64(i) << 32) | u64(9 - i));
      textureAtomicMin(t, vec2(1, 0), (u64(i + 1) << 32) | u64(9 - i));
    })",
                             {0});
  test.scene.textures = {{.point = {0, 1},
                          .format = Format::kR64Uint,
                          .size = {2, 1, 1},
                          .data = Pack<int>({0, 0, 0, 7})}};
  test.expected = {{Expected::From::kTexture, 0, {6, 3, 9, 1}}};
  return OnlyFor({kSpirv, kMsl, kHlsl}, test);
}

GpuCase DrawIndexCase() {
  return {"DrawIndex",
          R"(
    enable draw_index;
    struct Corner { @builtin(position) at: vec4f, @location(0) draw: f32 }
    @vertex fn corner(@builtin(vertex_index) i: u32, @builtin(draw_index) draw: u32) -> Corner {
      return Corner(vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1), f32(draw));
    }
    @fragment fn main(in: Corner) -> @location(0) vec4f { return vec4(in.draw); })",
          {.draw = Draw{.draw_count = 3}},
          {{.values = {2, 2, 2, 2}}}};
}

GpuCase ViewIndexCase() {
  GpuCase test = FragmentCase("ViewIndex", R"(
    enable view_instancing;
    @fragment fn main(@builtin(view_index) view: u32) -> @location(0) vec4f {
      return vec4(f32(view + 5));
    })",
                              {.width = 1, .height = 1, .views = 2}, {5, 5, 5, 5, 6, 6, 6, 6});
  test.scene.old_lavapipe_fault = "several views";
  return test;
}

// The pixel's center has the weights 1/2, 1/4 and 1/4 on the screen. Perspective divides them by
// the corners' w, which are 1, 2 and 4, and so makes them 8/11, 2/11 and 1/11.
GpuCase BarycentricKindCase(std::string name, const std::string& builtin,
                            std::vector<double> weights) {
  return OnlyFor({kSpirv, kMsl, kHlsl},
                 {std::move(name),
                  R"(
    enable chromium_experimental_barycentric_coord;
    struct Corner {
      @builtin(position) at: vec4f,
      @location(0) stand_in: vec3f,
      @location(1) @interpolate(linear) linear_stand_in: vec3f,
    }
    @vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
      let unit = vec3f(vec3(i) == vec3(0, 1, 2));
      let at = vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1);
      return Corner(at * f32(1u << i), unit, unit);
    }
    @fragment fn main(@builtin()" +
                      builtin + R"() weights: vec3f) -> @location(0) vec4f {
      return vec4(weights, 1);
    })",
                  {.draw = Draw{.width = 1, .height = 1, .barycentric_location = 0}},
                  {{.values = std::move(weights)}}});
}

// The depth is written before the fragment is discarded.
GpuCase EarlyDepthCase() {
  GpuCase test = FragmentCase("EarlyDepthTest", R"(
    enable early_depth_test;
    @fragment @early_depth_test(force) fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      if p.x < 1 { discard; }
      return vec4(1);
    })",
                              {.width = 2, .height = 1, .depth = true}, {0, 0, 0, 0, 1, 1, 1, 1});
  test.expected.push_back({Expected::From::kDepth, 0, {0.5, 0.5}});
  return test;
}

}  // namespace

std::vector<GpuCase> ExtensionCases() {
  return {
      TextureArrayCase("TextureArray", ", 3"),
      TextureArrayCase("UnsizedTextureArray", ""),
      SamplerArrayCase(),
      BufferArrayCase(),
      FoldedIndexCase(),
      Int64Case(),
      // The GLSL compiler of Mesa 22.3 crashes on a 64-bit value between two constant bounds.
      OnlyFor({kSpirv, kMsl, kHlsl},
              WideCase("Int64Clamps", "shader_int64",
                       {{"sign(-i64(one) * 0x500000000li)", UINT64_MAX},
                        {"clamp(u64(one) << 50, 3, 0x100000000)", 0x100000000}})),
      // DXC's SPIR-V back end gives 0 for this.
      OnlyFor({kSpirv, kMsl, kGlsl}, WideCase("Int64ToFloat", "shader_int64",
                                              {{"u64(f32(u64(one) << 63))", 0x8000000000000000}})),
      Int64GuardCase(),
      F64Case(),
      WideLayoutCase(),
      OnlyFor({kSpirv, kMsl, kHlsl}, WideAtomicCase("WideExtremes", R"(
        atomicMax(&cells.a, (u64(i) << 32) | u64(9 - i));
        atomicMin(&cells.b, (u64(i + 1) << 32) | u64(9 - i));)",
                                                    {6, 3, 9, 1})),
      OnlyFor({kSpirv, kHlsl}, WideAtomicCase("WideAtomics", R"(
        atomicSub(&sum, 0x80000000li);
        let total = workgroupUniformLoad(&sum);
        atomicAdd(&cells.a, 0xc0000000lu);
        if i == 0 { _ = atomicCompareExchangeWeak(&cells.b, 0x900000009lu, u64(total)); })",
                                              {0, 3, 0, -2})),
      TexelAtomicCase(),
      WideTexelCase(),
      DrawIndexCase(),
      EarlyDepthCase(),
      OnlyFor({kSpirv, kMsl, kHlsl}, ViewIndexCase()),
      OnlyFor({kSpirv, kMsl, kHlsl}, FragmentCase("Barycentrics", R"(
        enable chromium_experimental_barycentric_coord;
        @fragment fn main(@builtin(barycentric_coord) weights: vec3f) -> @location(0) vec4f {
          return vec4(weights, 1);
        })",
                                                  {.width = 1, .height = 1}, {0.5, 0.25, 0.25, 1})),
      BarycentricKindCase("BarycentricsOrStandIn", "barycentric", {8 / 11.0, 2 / 11.0, 1 / 11.0}),
      BarycentricKindCase("LinearBarycentricsOrStandIn", "barycentric_no_perspective",
                          {0.5, 0.25, 0.25}),
      OnlyFor({kSpirv, kMsl}, FragmentCase("FramebufferFetch", R"(
        enable chromium_experimental_framebuffer_fetch;
        @fragment fn main(@color(0) under: vec4f) -> @location(0) vec4f { return under.wzyx * 2; })",
                                           {.clear_color = {1, 2, 3, 4}}, {8, 6, 4, 2})),
  };
}

}  // namespace umber::test
