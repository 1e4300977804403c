// SPDX-License-Identifier: Apache-2.0
//
// Scenes for what the older versions of GLSL and WebGL do without. They draw, since WebGL cannot
// dispatch, and take their indices from the one pixel's position, so that nothing is folded.
#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

GpuCase OnePixel(std::string name, std::string_view fragment, std::vector<double> color,
                 Format format = Format::kRgba32Float) {
  GpuCase test = FragmentCase(std::move(name), fragment,
                              {.width = 1, .height = 1, .colors = {format}}, std::move(color));
  test.targets = {Target::kSpirv, Target::kGlsl};
  return test;
}

GpuCase DeepVariables() {
  return OnePixel("DeepVariables", R"(
    struct Cell { on: bool, w: array<array<f32, 2>, 2>, m: mat2x2f, k: vec2i }
    struct Grid { cells: array<array<Cell, 2>, 2> }
    struct World { n: u32, grid: Grid }
    struct Outer { worlds: array<World, 2>, last: f32 }
    const cell = Cell(true, array(array(1, 2), array(3, 4)), mat2x2(5, 6, 7, 8), vec2(-9, 10));
    const known = World(11, Grid(array(array(Cell(), cell), array(cell, Cell()))));
    var<private> kept = Outer(array(World(), known), 0.5);
    fn bump(c: ptr<function, Cell>) { c.w[1][0] += 100; }
    fn renumber(w: ptr<private, World>) { w.n *= 2; }
    fn wrap(w: World, last: f32) -> Outer { return Outer(array(w, World(1, w.grid)), last); }
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let zero = i32(p.x);
      let one = zero + 1;
      renumber(&kept.worlds[one]);
      var mine = wrap(kept.worlds[one], kept.last);
      bump(&mine.worlds[one].grid.cells[zero][one]);
      mine.worlds[zero].grid.cells[one][one] = mine.worlds[one].grid.cells[zero][one];
      mine.worlds[0].grid.cells[1][1].m[one].y = 20;
      mine.worlds[one] = World();
      let c = mine.worlds[zero].grid.cells[one][one];
      return vec4(c.w[one][zero] + mine.last, dot(c.m[1], vec2(1, 2)),
                  f32(known.grid.cells[one][zero].k[zero]) + f32(c.on),
                  f32(wrap(mine.worlds[0], 0).worlds[zero].n + mine.worlds[1].n));
    })",
                  {103.5, 47, -8, 22});
}

GpuCase DeepUniform() {
  GpuCase test = OnePixel("DeepUniform", R"(
    struct A { v: vec4f }
    struct B { a: array<A, 2> }
    struct C { b: B }
    struct D { c: C }
    struct E { first: vec4f, d: D }
    @group(0) @binding(0) var<uniform> e: E;
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let whole = e;
      return whole.first + whole.d.c.b.a[0].v * 10 + e.d.c.b.a[u32(p.x) + 1].v * 100;
    })",
                          {951, 1062, 1173, 1284});
  test.scene.buffers = {{.data = Pack<float>({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})}};
  return test;
}

GpuCase LongSumAndChain() {
  std::string sum = "p.x";
  std::string chain;
  for (int i = 1; i < 300; ++i) sum += " + p.x";
  for (int i = 150; i > 0; --i) {
    chain += "if n == " + std::to_string(i) + " { picked = " + std::to_string(2 * i) + "; } else ";
  }
  GpuCase test = OnePixel("LongSumAndChain",
                          "@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {"
                          "  let n = i32(p.x) + 3; var picked = 0f;" +
                              chain + "{} return vec4(" + sum + ", picked, 0, 0); }",
                          {150, 6});
  test.targets = {Target::kGlsl};  // SPIR-V keeps the chain, and lavapipe nests only 80 deep.
  return test;
}

GpuCase PackingHalves() {
  GpuCase test = OnePixel("PackingHalves", R"(
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4u {
      let one = 2 * p.x;
      return vec4(pack2x16float(one * vec2(-1.5, 65504)), pack2x16float(one * vec2(0, 0x1p-14)),
                  pack2x16snorm(one * vec2(-1, 0.25)), pack2x16unorm(one * vec2(2, 0.25)));
    })",
                          {0x7BFFBE00, 0x04000000, 0x20008001, 0x4000FFFF}, Format::kRgba32Uint);
  test.expected[0].tolerance = 0;
  return test;
}

GpuCase UnpackingHalves() {
  return OnePixel("UnpackingHalves", R"(
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let zero = u32(p.x);
      return vec4(unpack2x16float(zero + 0x7BFFBE00), unpack2x16snorm(zero + 0x8000).x,
                  quantizeToF16(p.x * 4100) + unpack2x16float(zero).x);
    })",
                  {-1.5, 65504, -1, 2050});
}

GpuCase LoadedAndSampled() {
  GpuCase test = OnePixel("LoadedAndSampled", R"(
    @group(0) @binding(0) var t: texture_2d<f32>;
    @group(0) @binding(1) var s: sampler;
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let before = textureLoad(t, vec2(1, 0), 0).x;
      let sampled = textureSampleLevel(t, s, p.xy, 0).x;
      return vec4(before, sampled, textureLoad(t, vec2(0), u32(p.x) + 1).x, f32(textureNumLevels(t)));
    })",
                          {6, 4, 9, 2});
  test.scene.textures = {{.format = Format::kR32Float,
                          .size = {2, 1, 1},
                          .levels = 2,
                          .data = Pack<float>({2, 6, 9})}};
  test.scene.samplers = {{.point = {0, 1}, .linear = true}};
  return test;
}

GpuCase PlainUniforms() {
  GpuCase test = OnePixel("PlainUniforms", R"(
    var<immediate> tint: mat2x4f;
    @fragment fn fs() -> @location(0) vec4f { return tint[0] + tint[1]; })",
                          {11, 22, 33, 44});
  test.scene.immediates = Pack<float>({1, 2, 3, 4, 10, 20, 30, 40});
  test.options.glsl_plain_uniforms = true;
  return test;
}

GpuCase MatrixParts() {
  return OnePixel("MatrixParts", R"(
    var<private> list: array<mat3x2f, 2>;
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let one = i32(p.x) + 1;
      list[one] = mat3x2(1, 2, 3, 4, 5, 6);
      list[one][one][one] = 40;
      list[1][2].x = list[1][one].y + 10;
      list[1][one - 1] = list[1][2].yx;
      return vec4(list[1][0], list[1][1]);
    })",
                  {6, 50, 3, 40});
}

}  // namespace

std::vector<GpuCase> GlslCases() {
  return {DeepVariables(),   DeepUniform(),      LongSumAndChain(), PackingHalves(),
          UnpackingHalves(), LoadedAndSampled(), PlainUniforms(),   MatrixParts()};
}

}  // namespace umber::test
