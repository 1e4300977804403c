// SPDX-License-Identifier: Apache-2.0
//
// Vertex pulling: every GPUVertexFormat, and the edges of the buffer.
#include <algorithm>
#include <string>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

// Shows the attribute of instance `instance` as a color.
GpuCase Pulled(std::string name, const std::string& type, const VertexBuffer& layout, Bytes data,
               uint32_t instance, std::vector<double> color) {
  const std::string widened = type.starts_with("vec4") ? "vec4f(a)" : "vec4f(f32(a))";
  return {std::move(name),
          std::string(type == "vec4h" ? "enable f16;" : "") + R"(
    struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) v: vec4f }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f { return in.v; }
    @vertex fn vs(@builtin(vertex_index) i: u32, @location(3) a: )" +
              type + R"() -> Varyings {
      return Varyings(vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1), )" +
              widened + "); }",
          {.draw = Draw{.vertex_buffers = {{layout, std::move(data)}}, .first_instance = instance}},
          {{.values = std::move(color), .tolerance = 1e-6}},
          {.vertex_buffers = {layout}},
          {Target::kSpirv, Target::kMsl, Target::kGlsl}};
}

VertexBuffer PerInstance(uint32_t stride, uint32_t offset, const std::string& format) {
  return {.slot = 2, .stride = stride, .per_instance = true, .attributes = {{3, offset, format}}};
}

struct Components {
  std::string name;
  const char* type;
  Bytes bytes;  // Of four.
  std::vector<double> values;
};

// The attribute is the second instance's, as misaligned as it may be, among bytes that are all set.
GpuCase FormatCase(const std::string& format, const Components& components, size_t count) {
  const size_t size = components.bytes.size() / 4 * count;
  const auto offset = static_cast<uint32_t>(size < 4 ? 8 - size : 4);
  Bytes data(24 + offset + size, 0xff);
  std::copy_n(components.bytes.begin(), size, data.begin() + 24 + offset);
  std::vector<double> color = {0, 0, 0, 1};
  std::copy_n(components.values.begin(), count, color.begin());
  std::string name = format;
  std::ranges::replace(name, '-', '_');
  return Pulled(name, components.type, PerInstance(24, offset, format), data, 1, color);
}

}  // namespace

std::vector<GpuCase> VertexFormatCases() {
  const Bytes bytes = {0x80, 0x7f, 0xff, 0x33};
  const Bytes shorts = Pack<uint16_t>({0x8000, 0x7fff, 0xffff, 0x3333});
  const Bytes words = Pack<uint32_t>({0x80000000, 7, 0xffffff00, 0x10000});
  const Components families[] = {
      {"uint8", "vec4u", bytes, {128, 127, 255, 51}},
      {"sint8", "vec4i", bytes, {-128, 127, -1, 51}},
      {"unorm8", "vec4f", bytes, {128 / 255.0, 127 / 255.0, 1, 0.2}},
      {"snorm8", "vec4f", bytes, {-1, 1, -1 / 127.0, 51 / 127.0}},
      {"uint16", "vec4u", shorts, {32768, 32767, 65535, 13107}},
      {"sint16", "vec4i", shorts, {-32768, 32767, -1, 13107}},
      {"unorm16", "vec4f", shorts, {32768 / 65535.0, 32767 / 65535.0, 1, 0.2}},
      {"snorm16", "vec4f", shorts, {-1, 1, -1 / 32767.0, 13107 / 32767.0}},
      {"float16", "vec4f", Pack<uint16_t>({0xc100, 0x3800, 0x7bff, 0x4200}), {-2.5, 0.5, 65504, 3}},
      {"uint32", "vec4u", words, {0x80000000, 7, 0xffffff00, 0x10000}},
      {"sint32", "vec4i", words, {-2147483648.0, 7, -256, 0x10000}},
      {"float32", "vec4f", Pack<float>({-2.5, 0.25, 1e6, 3}), {-2.5, 0.25, 1e6, 3}},
  };
  std::vector<GpuCase> cases;
  for (const Components& family : families) {
    cases.push_back(FormatCase(family.name, family, 1));
    cases.push_back(FormatCase(family.name + "x2", family, 2));
    if (family.name.ends_with("32")) cases.push_back(FormatCase(family.name + "x3", family, 3));
    cases.push_back(FormatCase(family.name + "x4", family, 4));
  }
  cases.push_back(
      FormatCase("unorm8x4-bgra", {"", "vec4f", bytes, {1, 127 / 255.0, 128 / 255.0, 0.2}}, 4));
  const Bytes tens = Pack<uint32_t>({1023U | 341U << 10 | 1U << 20 | 2U << 30});
  cases.push_back(
      FormatCase("unorm10-10-10-2", {"", "vec4f", tens, {1, 1 / 3.0, 1 / 1023.0, 2 / 3.0}}, 4));

  const Bytes floats = Pack<float>({1, 2, 3, 4, 5, 6, 7});
  const auto pairs = [](uint32_t stride, uint32_t offset) {
    return PerInstance(stride, offset, "float32x2");
  };
  cases.push_back(Pulled("FewerComponents", "f32", pairs(8, 0), floats, 1, {3, 3, 3, 3}));
  cases.push_back(Pulled("AsF16", "vec4h", pairs(8, 0), floats, 2, {5, 6, 0, 1}));
  cases.push_back(Pulled("ZeroStride", "vec4f", pairs(0, 4), floats, 9, {2, 3, 0, 1}));
  cases.push_back(Pulled("PartlyOutside", "vec4f", pairs(8, 0), floats, 3, {0, 0, 0, 1}));
  cases.push_back(Pulled("OffsetOutside", "vec4f", pairs(64, 32), floats, 0, {0, 0, 0, 1}));
  cases.push_back(Pulled("AddressWraps", "vec4f", pairs(16, 0), floats, 1U << 30, {0, 0, 0, 1}));
  return cases;
}

}  // namespace umber::test
