// SPDX-License-Identifier: Apache-2.0
//
// What WebGL 2 must emulate. It runs no dispatches, so these compute in a fragment shader.
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

struct Computed {
  std::string expression;  // A vec4i. It may use `zero`, a u32 that no compiler can fold.
  std::vector<double> value;
};

GpuCase ComputedCase(std::string name, const std::string& declarations,
                     const std::vector<Computed>& results) {
  std::string source = declarations + R"(
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4i {
      let zero = u32(p.y);
      let ints = vec4(0, -1, 0x00f0f100, -0x7fffff00) + i32(zero);
      let uints = vec4u(ints);
      return array()";
  std::vector<double> pixels;
  for (const Computed& result : results) {
    source += result.expression + ",\n";
    pixels.insert(pixels.end(), result.value.begin(), result.value.end());
  }
  const Draw draw = {
      .width = static_cast<uint32_t>(results.size()), .height = 1, .colors = {Format::kRgba32Sint}};
  return FragmentCase(std::move(name), source + ")[u32(p.x)];\n}", draw, pixels);
}

GpuCase PaddedUniformCase() {
  GpuCase test =
      ComputedCase("PaddedUniform", R"(
    struct Inner { @size(20) a: i32, @align(32) b: vec2i }
    struct Outer { c: i32, @align(64) grid: array<array<Inner, 2>, 2>, @size(8) d: i32, e: i32 }
    @group(0) @binding(0) var<uniform> outer: Outer;
    fn last_row() -> array<Inner, 2> { return outer.grid[1]; })",
                   {{"vec4(outer.c, outer.d, outer.e, outer.grid[zero][1].a)", {0, 80, 82, 32}},
                    {"vec4(last_row()[zero].b, last_row()[zero + 1].b)", {56, 57, 72, 73}}});
  std::vector<int32_t> words;
  for (int32_t i = 0; i < 96; ++i) words.push_back(i);
  test.scene.buffers = {{.data = Pack(words)}};
  return test;
}

}  // namespace

std::vector<GpuCase> FragmentCases() {
  return {
      ComputedCase("BitCounts", "",
                   {{"countOneBits(ints)", {0, 32, 9, 2}},
                    {"countLeadingZeros(ints)", {32, 0, 8, 0}},
                    {"countTrailingZeros(ints)", {32, 0, 8, 8}},
                    {"firstLeadingBit(ints)", {-1, -1, 23, 30}},
                    {"vec4i(firstLeadingBit(uints))", {-1, 31, 23, 31}},
                    {"firstTrailingBit(ints)", {-1, 0, 8, 8}},
                    {"reverseBits(ints)", {0, -1, 0x008f0f00, 0x00800001}}}),
      ComputedCase(
          "BitFields", "",
          {{"extractBits(ints, 8 + zero, 8)", {0, -1, -15, 1}},
           {"vec4i(extractBits(uints, 8 + zero, 8))", {0, 255, 241, 1}},
           {"extractBits(ints, 32 + zero, 4)", {0, 0, 0, 0}},
           {"extractBits(ints, zero, 32)", {0, -1, 0x00f0f100, -0x7fffff00}},
           {"insertBits(ints, vec4(0x75), 8 + zero, 4)", {0x500, -0xa01, 0x00f0f500, -0x7ffffb00}},
           {"insertBits(ints, vec4(7), 3, zero)", {0, -1, 0x00f0f100, -0x7fffff00}},
           {"insertBits(ints, vec4(7), zero, 32)", {7, 7, 7, 7}}}),
      ComputedCase(
          "Exponents", "",
          {{"frexp(vec4(0, 1, -12, 0.1875) + f32(zero)).exp", {0, 1, 4, -2}},
           {"vec4i(8 * frexp(vec4(0, 1, -12, 0.1875) + f32(zero)).fract)", {0, 4, -6, 6}},
           {"vec4i(ldexp(vec4(3, -40, 0x1p-120, 0x1p120), vec4(3, -3, 125, -119) + i32(zero)))",
            {24, -5, 32, 2}},
           {"bitcast<vec4i>(ldexp(vec4(0.5, -0.75, 0, 2), vec4(128, 128, 128, -127) + i32(zero)))",
            {0x7f000000, 0xff400000 - 0x1p32, 0, 0x00800000}}}),
      ComputedCase(
          "Packing", "",
          {{"vec4i(vec4(pack4x8snorm(vec4(1, -1, 0.25, -3) + f32(zero)),"
            "pack4x8unorm(vec4(1, -1, 0.25, 0.2) + f32(zero)),"
            "pack2x16snorm(vec2(-1, 0.25) + f32(zero)),"
            "pack2x16unorm(vec2(2, 0.25) + f32(zero))))",
            {0x8120817f - 0x1p32, 0x334000ff, 0x20008001, 0x4000ffff}},
           {"vec4(i32(pack4xI8(ints + 3)), i32(pack4xU8(uints + 3)),"
            "i32(pack4xI8Clamp(ints)), i32(pack4xU8Clamp(uints)))",
            {0x03030203, 0x03030203, 0x807fff00 - 0x1p32, -256}},
           {"vec4i(round(127 * unpack4x8snorm(0x8120807f + zero)))", {127, -127, 32, -127}},
           {"vec4i(round(255 * unpack4x8unorm(0x334000ff + zero)))", {255, 0, 64, 51}}}),
      ComputedCase("FloatFunctions", R"(
        fn thousandths(v: vec4f) -> vec4i { return vec4i(round(v * 1000)); })",
                   {{"thousandths(vec4(7.5, -7.5, 7.5, 1) % (vec4(2, 2, -2, 4) + f32(zero)))",
                     {1500, -1500, 1500, 1000}},
                    {"thousandths(vec4(acosh(2 + f32(zero)), asinh(f32(zero) - 2),"
                     "atanh(0.5 + f32(zero)), smoothstep(1, 5, 2 + f32(zero))))",
                     {1317, -1444, 549, 156}},
                    {"thousandths(vec4(degrees(1 + f32(zero)), radians(90 + f32(zero)),"
                     "distance(f32(zero), 3), length(f32(zero) - 4)))",
                     {57296, 1571, 3000, 4000}},
                    {"vec4i(quantizeToF16(vec4(2048.25, -4096.5, 3, 0) + f32(zero)))",
                     {2048, -4096, 3, 0}}}),
      ComputedCase("Selection", "",
                   {{"select(vec4(1, 2, 3, 4), ints, ints < vec4(0))", {1, -1, 3, -0x7fffff00}},
                    {"vec4i(select(ints == vec4(0), vec4(true), ints > vec4(0)))", {1, 0, 1, 0}},
                    {"select(vec4(5), vec4i(dpdx(p)), zero == 0).xxxx", {1, 1, 1, 1}}}),
      ComputedCase(
          "ArraysOfArrays", R"(
        const table = array(array(1, 2, 3), array(4, 5, 6));
        var<private> large: array<array<array<i32, 20>, 2>, 2>;
        fn swap(rows: ptr<function, array<array<i32, 3>, 2>>) { *rows = array(rows[1], rows[0]); }
        fn swapped(i: u32) -> array<i32, 3> {
          var rows = table;
          swap(&rows);
          large[i][1][7] = rows[1][2];
          return rows[i];
        })",
          {{"vec4(table[zero + 1][2], swapped(zero)[1], large[0][1][7], large[1][zero][19])",
            {6, 5, 3, 0}}}),
      PaddedUniformCase(),
  };
}

}  // namespace umber::test
