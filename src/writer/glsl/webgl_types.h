// SPDX-License-Identifier: Apache-2.0
//
// Measures types as WebGL does. It lets structures nest four deep, so a type that would nest deeper
// is "flat": an array with one word for each of its scalars. See transforms/flat_types.cc.
#ifndef UMBER_SRC_WRITER_GLSL_WEBGL_TYPES_H_
#define UMBER_SRC_WRITER_GLSL_WEBGL_TYPES_H_

#include <cstdint>
#include <span>

#include "src/ast/types/type.h"
#include "src/base/arena.h"
#include "src/base/map.h"

namespace umber::writer::glsl {

class WebGlTypes {
 public:
  explicit WebGlTypes(Arena& arena) : arena_(arena), measures_(arena) {}

  // `outer` counts the structures around it. A type with f16 is refused anyway.
  bool IsFlat(const ast::Type& type, uint32_t outer = 0) {
    return type.depth + outer > kMostDepth && !type.Has(ast::kHasF16) &&
           MeasureOf(type).depth + outer > kMostDepth;
  }
  uint64_t CountWords(const ast::Type& type) { return MeasureOf(type).words; }
  // The first word of a member, element, column or component.
  uint64_t OffsetOf(const ast::Type& type, uint32_t part);

 private:
  static constexpr uint32_t kMostDepth = 4;

  struct Measure {
    uint32_t depth = 0;  // In structures, with those that wrap inner arrays.
    uint64_t words = 0;
    std::span<uint64_t> offsets = {};  // Of a structure's members.
  };

  Measure MeasureOf(const ast::Type& type);

  Arena& arena_;
  Map<const void*, Measure> measures_;  // By type.
};

}  // namespace umber::writer::glsl

#endif  // UMBER_SRC_WRITER_GLSL_WEBGL_TYPES_H_
