// SPDX-License-Identifier: Apache-2.0
//
// The names of the scalar, vector and matrix types in each language, as tables.
#ifndef UMBER_SRC_WRITER_TEXT_SHAPED_NAMES_H_
#define UMBER_SRC_WRITER_TEXT_SHAPED_NAMES_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "src/ast/types/kind.h"
#include "src/ast/types/type.h"
#include "src/builtin/builtin.h"

namespace umber::writer::text {

struct ShapedName {
  constexpr ShapedName& operator<<(std::string_view more) {
    for (const char c : more) text[size++] = c;
    return *this;
  }
  constexpr ShapedName& operator<<(uint32_t digit) {
    text[size++] = static_cast<char>('0' + digit);
    return *this;
  }

  char text[16] = {};
  uint8_t size = 0;
};

// `float3` and `float2x3`, or in GLSL `vec3` and `mat2x3`.
constexpr ShapedName NameOfShape(builtin::Language language, const ast::ScalarInfo& scalar,
                                 uint32_t rows, uint32_t columns) {
  ShapedName name;
  if (language != builtin::Language::kGlsl) {
    name << (language == builtin::Language::kMsl ? scalar.msl : scalar.hlsl);
    if (columns > 1) name << columns << "x";
    return rows > 1 ? name << rows : name;
  }
  if (columns == 1)
    return rows > 1 ? name << scalar.glsl_prefix << "vec" << rows : name << scalar.glsl;
  name << scalar.glsl_prefix << "mat" << columns;
  return rows != columns ? name << "x" << rows : name;
}

// By `Type::id`.
consteval auto ShapedNamesOf(builtin::Language language) {
  std::array<ShapedName, ast::kShapedTypeCount> names = {};
  for (uint32_t id = 0; id < names.size(); ++id)
    names[id] = NameOfShape(language, ast::kScalars[id / 16], id % 4 + 1, id / 4 % 4 + 1);
  return names;
}

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_SHAPED_NAMES_H_
