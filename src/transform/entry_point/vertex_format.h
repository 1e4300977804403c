// SPDX-License-Identifier: Apache-2.0
//
// What the name of a GPUVertexFormat says about its bits.
#ifndef UMBER_SRC_TRANSFORM_ENTRY_POINT_VERTEX_FORMAT_H_
#define UMBER_SRC_TRANSFORM_ENTRY_POINT_VERTEX_FORMAT_H_

#include <cstdint>
#include <optional>
#include <string_view>

namespace umber::transform {

struct VertexFormat {
  enum class Encoding : uint8_t { kUint, kSint, kUnorm, kSnorm, kFloat };

  // Nothing if WebGPU has no such format.
  static std::optional<VertexFormat> Named(std::string_view name);

  uint32_t bytes() const { return bits == 10 ? 4 : bits * count / 8; }
  uint32_t BitsOf(uint32_t component) const { return bits == 10 && component == 3 ? 2 : bits; }
  uint32_t FirstBitOf(uint32_t component) const {
    return bits * (bgra && component < 3 ? 2 - component : component);
  }

  Encoding encoding;
  uint32_t bits;
  uint32_t count;
  bool bgra = false;
};

inline std::optional<VertexFormat> VertexFormat::Named(std::string_view name) {
  using enum Encoding;
  if (name == "unorm10-10-10-2") return VertexFormat{kUnorm, 10, 4};
  if (name == "unorm8x4-bgra") return VertexFormat{kUnorm, 8, 4, true};
  struct Component {
    std::string_view name;
    Encoding encoding;
    uint32_t bits;
  };
  static constexpr Component kComponents[] = {
      {"uint8", kUint, 8},     {"sint8", kSint, 8},     {"unorm8", kUnorm, 8},
      {"snorm8", kSnorm, 8},   {"uint16", kUint, 16},   {"sint16", kSint, 16},
      {"unorm16", kUnorm, 16}, {"snorm16", kSnorm, 16}, {"float16", kFloat, 16},
      {"uint32", kUint, 32},   {"sint32", kSint, 32},   {"float32", kFloat, 32}};
  for (const auto& [stem, encoding, bits] : kComponents) {
    if (!name.starts_with(stem)) continue;
    const std::string_view width = name.substr(stem.size());
    if (width.empty()) return VertexFormat{encoding, bits, 1};
    if (width == "x2" || width == "x4" || (width == "x3" && bits == 32)) {
      return VertexFormat{encoding, bits, static_cast<uint32_t>(width[1] - '0')};
    }
  }
  return std::nullopt;
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ENTRY_POINT_VERTEX_FORMAT_H_
