// SPDX-License-Identifier: Apache-2.0
//
// The render stages: their inputs and outputs, interpolation, derivatives and discard.
#include <string>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// The triangle covers the lower left half of the target, diagonal included.
GpuCase TexturedTriangle() {
  const Texture quadrants = {
      .point = {0, 1},
      .format = Format::kRgba8Unorm,
      .size = {2, 2, 1},
      .data = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255}};
  const VertexData corners = {
      {.stride = 16, .attributes = {{0, 0, "float32x2"}, {1, 8, "float32x2"}}},
      Pack<float>({-1, -1, 0, 1, 1.1f, -1, 1.05f, 1, -1, 1.1f, 0, -0.05f})};
  const std::vector<double> red = {255, 0, 0, 128};
  const std::vector<double> blue = {0, 0, 255, 128};
  const std::vector<double> grey = {9, 9, 9, 128};
  const std::vector<double> none = {0, 0, 0, 0};
  std::vector<double> pixels;
  for (const auto& pixel : {red, none, none, none, red, red, none, none,  //
                            blue, blue, grey, none, blue, blue, grey, grey}) {
    pixels.insert(pixels.end(), pixel.begin(), pixel.end());
  }
  return {"TexturedTriangle",
          R"(
    @group(0) @binding(0) var<uniform> tint: vec4f;
    @group(0) @binding(1) var image: texture_2d<f32>;
    @group(0) @binding(2) var nearest: sampler;
    struct Varyings { @builtin(position) position: vec4f, @location(0) uv: vec2f }
    @vertex fn vs(@location(0) xy: vec2f, @location(1) uv: vec2f) -> Varyings {
      return Varyings(vec4(xy, 0, 1), uv);
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f {
      return textureSample(image, nearest, in.uv) * tint;
    })",
          {.buffers = {{.data = Pack<float>({1, 1, 1, 128.0f / 255})}},
           .textures = {quadrants},
           .samplers = {{{0, 2}}},
           .draw = Draw{.colors = {Format::kRgba8Unorm}, .vertex_buffers = {corners}}},
          {{.values = pixels}}};
}

// The second vertex has w = 2. At the two pixel centres its screen weight is 1/8 and 3/8, so its
// perspective weight is 1/15 and 3/13, and 1/w is 15/16 and 13/16.
GpuCase Interpolation(const std::string& name, const std::string& third_attribute,
                      std::vector<double> pixels) {
  return {name,
          R"(
    struct Varyings {
      @builtin(position) position: vec4f,
      @location(0) perspective: f32,
      @location(3) @interpolate(flat) flat: i32,
      @location(1) )" +
              third_attribute + R"( third: f32,
    }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      let w = array(1f, 2f, 1f)[i];
      return Varyings(vec4(xy, 0, 1) * w, (w - 1) * 195, i32(i) - 7, (w - 1) * 8);
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f {
      return vec4(in.perspective, f32(in.flat), in.third, in.position.w * 16);
    })",
          {.draw = Draw{.width = 2, .height = 1}},
          {{.values = std::move(pixels)}}};
}

// With four samples, a pixel's samples lie at x = 3/8, 7/8, 1/8 and 5/8.
GpuCase SampleInterpolation() {
  return {"SampleInterpolation",
          R"(
    struct Varyings {
      @builtin(position) position: vec4f,
      @location(0) @interpolate(perspective, sample) at_sample: f32,
      @location(1) @interpolate(perspective, centroid) at_centroid: f32,
    }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Varyings(vec4(xy, 0, 1), xy.x * 4 + 4, xy.x);
    }
    @fragment fn fs(in: Varyings, @builtin(sample_index) i: u32) -> @location(0) vec4f {
      let in_place = abs(in.at_sample - array(3f, 7f, 1f, 5f)[i]) < 0.1;
      return vec4(f32(in_place), f32(i == 2), f32(abs(in.at_centroid) < 1), 0);
    })",
          {.draw = Draw{.width = 1, .height = 1, .samples = 4, .colors = {Format::kRgba8Unorm}}},
          {{.values = {255, 64, 255, 0}, .tolerance = 1}}};
}

GpuCase VertexInputs() {
  const VertexData per_vertex = {
      {.stride = 12, .attributes = {{0, 0, "sint32x2"}, {2, 8, "unorm8x4"}}},
      Pack<int32_t>({0, 0, 0, -5, 6, 0x33ff, 0, 0, 0, 0, 0, 0})};
  const VertexData per_instance = {
      {.slot = 1, .stride = 4, .per_instance = true, .attributes = {{1, 0, "uint32"}}},
      Pack<uint32_t>({10, 20, 30})};
  return {"VertexInputs",
          R"(
    struct Inputs { @location(0) pair: vec2i, @builtin(instance_index) instance: u32 }
    struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) v: vec4i }
    @vertex fn vs(in: Inputs, @location(1) word: u32, @location(2) color: vec4f,
                  @builtin(vertex_index) vertex: u32) -> Varyings {
      let xy = array(vec2f(-1, 3), vec2f(-1, -1), vec2f(3, -1))[vertex % 3];
      return Varyings(vec4(xy, 0, 1), vec4(in.pair.x * in.pair.y, i32(word),
                      i32(round(color.g * 10)), i32(vertex * 10 + in.instance)));
    }
    @fragment fn fs(@location(0) @interpolate(flat) v: vec4i) -> @location(0) vec4i { return v; })",
          {.draw = Draw{.colors = {Format::kRgba32Sint},
                        .vertex_buffers = {per_vertex, per_instance},
                        .first_vertex = 1,
                        .first_instance = 2}},
          {{.values = {-30, 30, 2, 12}}}};
}

GpuCase FrontFacing() {
  return {"FrontFacing",
          R"(
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) @invariant vec4f {
      let left = array(vec2f(0, -3), vec2f(0, 3), vec2f(-3, 0))[i % 3];
      return vec4(left * vec2(select(1f, -1f, i > 2), 1), 0, 1);
    }
    @fragment fn fs(@builtin(front_facing) front: bool) -> @location(0) f32 {
      return select(2f, 1f, front);
    })",
          {.draw = Draw{.width = 2, .height = 1, .colors = {Format::kR32Float}, .vertex_count = 6}},
          {{.values = {1, 2}}}};
}

GpuCase ClipDistances() {
  return {"ClipDistances",
          R"(
    enable clip_distances;
    struct Out { @builtin(position) position: vec4f, @builtin(clip_distances) clip: array<f32, 2> }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Out(vec4(xy, 0, 1), array(xy.x, xy.y));
    }
    @fragment fn fs() -> @location(0) f32 { return 1; })",
          {.draw = Draw{.width = 2, .height = 2, .colors = {Format::kR32Float}}},
          {{.values = {0, 1, 0, 0}}}};
}

GpuCase HalfVaryings() {
  return {"HalfVaryings",
          R"(
    enable f16;
    struct Varyings { @builtin(position) position: vec4f, @location(0) v: vec2h }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Varyings(vec4(xy, 0, 1), vec2(1.5, -3));
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4h { return vec4(in.v, in.v * 2); })",
          {.draw = Draw{}},
          {{.values = {1.5, -3, 3, -6}}}};
}

// A discarded invocation writes nothing more, yet goes on helping its neighbours' derivatives.
GpuCase Discard() {
  GpuCase test =
      FragmentCase("Discard", R"(
    struct Log { count: atomic<i32>, before: array<i32, 4>, after: array<i32, 4> }
    @group(0) @binding(0) var<storage, read_write> log: Log;
    fn drop(i: u32) { if i == 1 || i == 2 { discard; } }
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) f32 {
      let i = u32(p.x) + 2 * u32(p.y);
      log.before[i] = 1;
      drop(i);
      log.after[i] = 1;
      atomicAdd(&log.count, 1);
      let later = p.x * 3 + p.y * 50;
      return dpdx(later) + dpdy(later);
    })",
                   {.width = 2, .height = 2, .colors = {Format::kR32Float}}, {53, 0, 0, 53});
  test.scene.buffers = {{.data = Bytes(36)}};
  test.expected.push_back({Expected::From::kIntBuffer, 0, {2, 1, 1, 1, 1, 1, 0, 0, 1}});
  return test;
}

// Each loop would be endless for a helper that only skipped its writes.
GpuCase DiscardThenLoop() {
  GpuCase test =
      FragmentCase("DiscardThenLoop", R"(
    struct Log { total: atomic<i32>, steps: array<i32, 4> }
    @group(0) @binding(0) var<storage, read_write> log: Log;
    fn add(more: i32) -> i32 {
      loop {
        let old = atomicLoad(&log.total);
        if atomicCompareExchangeWeak(&log.total, old, old + more).exchanged { return more; }
      }
    }
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) f32 {
      let i = i32(p.x) + 2 * i32(p.y);
      if i == 1 { discard; }
      while log.steps[i] < 3 {
        log.steps[i]++;
        if i == 2 { discard; }
      }
      return f32(add(i + 1));
    })",
                   {.width = 2, .height = 2, .colors = {Format::kR32Float}}, {1, 0, 0, 4});
  test.scene.buffers = {{.data = Bytes(20)}};
  test.expected.push_back({Expected::From::kIntBuffer, 0, {5, 3, 0, 1, 3}});
  test.needs_emulated_discard = true;
  return test;
}

GpuCase Depth(const std::string& name, const std::string& builtin, std::vector<double> depths) {
  GpuCase test = FragmentCase(
      name,
      R"(
    struct Out { @location(0) color: f32, @builtin()" +
          builtin + R"() depth: f32 }
    @fragment fn fs(@builtin(position) p: vec4f) -> Out { return Out(p.z, p.z + p.x / 4); })",
      {.width = 3, .height = 1, .colors = {Format::kR32Float}, .depth = true}, {0.5, 0.5, 0.5});
  test.expected.push_back({Expected::From::kDepth, 0, std::move(depths)});
  return test;
}

GpuCase SampleMask() {
  GpuCase test =
      FragmentCase("SampleMask", R"(
    struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
    @fragment fn fs(@builtin(position) p: vec4f, @builtin(sample_mask) covered: u32) -> Out {
      return Out(vec4(1, f32(covered - 1 < 15), 0, 0), array(1u, 14u)[u32(p.x)]);
    })",
                   {.width = 2, .height = 1, .samples = 4, .colors = {Format::kRgba8Unorm}},
                   {64, 64, 0, 0, 191, 191, 0, 0});
  test.expected[0].tolerance = 1;
  return test;
}

GpuCase SeveralTargets() {
  GpuCase test = FragmentCase(
      "SeveralTargets", R"(
    struct Out { @location(2) c: i32, @location(0) a: vec4f, @location(1) b: vec4u }
    @fragment fn fs() -> Out { return Out(-9, vec4(1, 2, 3, 4), vec4(5, 6, 7, 0xffffffff)); })",
      {.colors = {Format::kRgba32Float, Format::kRgba32Uint, Format::kR32Sint}}, {1, 2, 3, 4});
  test.expected.push_back({.index = 1, .values = {5, 6, 7, 0xffffffff}});
  test.expected.push_back({.index = 2, .values = {-9}});
  return test;
}

}  // namespace

std::vector<GpuCase> DrawCases() {
  const Draw quad = {.width = 2, .height = 2};
  return {
      TexturedTriangle(),
      FragmentCase("Position", R"(
        @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f { return p; })",
                   quad, {0.5, 0.5, 0.5, 1, 1.5, 0.5, 0.5, 1, 0.5, 1.5, 0.5, 1}),
      Interpolation("PerspectiveAndFlat", "", {13, -7, 8.0 / 15, 15, 45, -7, 24.0 / 13, 13}),
      Interpolation("Linear", "@interpolate(linear)", {13, -7, 1, 15, 45, -7, 3, 13}),
      SampleInterpolation(),
      VertexInputs(),
      FrontFacing(),
      ClipDistances(),
      HalfVaryings(),
      FragmentCase("Derivatives", R"(
        @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
          let v = vec2(2 * p.x - 5 * p.y, p.y);
          return vec4(dpdx(v.x), dpdy(v), fwidth(v).x);
        })",
                   quad, {2, -5, 1, 7}),
      FragmentCase("CoarseDerivatives", R"(
        @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
          let v = 2 * p.x - 5 * p.y;
          return vec4(dpdxCoarse(v), dpdyCoarse(v), fwidthCoarse(v), 0);
        })",
                   quad, {2, -5, 7}),
      FragmentCase("FineDerivatives", R"(
        @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
          let v = -4 * p.x * p.y;
          return vec4(dpdxFine(v), dpdyFine(v), fwidthFine(v), 0);
        })",
                   {.width = 2, .height = 2, .needs_fine_derivatives = true},
                   {-2, -2, 4, 0, -2, -6, 8, 0, -6, -2, 8, 0, -6, -6, 12, 0}),
      Discard(),
      DiscardThenLoop(),
      Depth("FragDepth", "frag_depth", {0.625, 0.875, 1}),
      Depth("FragDepthGreater", "frag_depth, greater", {0.625, 0.875, 1}),
      SampleMask(),
      SeveralTargets(),
      FragmentCase("DualSource", R"(
        enable dual_source_blending;
        struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
        @fragment fn fs() -> Out { return Out(vec4(1, 0.4, 0, 1), vec4(0.2, 0.5, 1, 1)); })",
                   {.colors = {Format::kRgba8Unorm}, .dual_source = true}, {51, 51, 0, 255}),
      FragmentCase("PrimitiveIndex", R"(
        enable primitive_index;
        @fragment fn fs(@builtin(primitive_index) i: u32) -> @location(0) u32 { return i; })",
                   {.colors = {Format::kR32Uint}, .vertex_count = 9}, {2}),
  };
}

}  // namespace umber::test
