// SPDX-License-Identifier: Apache-2.0

#include "src/writer/glsl/webgl_types.h"

#include <algorithm>

#include "src/ast/declaration.h"

namespace umber::writer::glsl {

uint64_t WebGlTypes::OffsetOf(const ast::Type& type, uint32_t part) {
  if (type.Is(ast::TypeKind::kStruct)) return MeasureOf(type).offsets[part];
  return part * CountWords(*type.element);
}

WebGlTypes::Measure WebGlTypes::MeasureOf(const ast::Type& type) {
  if (!type.IsAggregate()) return {.words = type.lanes()};
  if (const Measure* known = measures_.Find(&type)) return *known;
  Measure measure;
  if (type.Is(ast::TypeKind::kArray)) {
    const Measure element = MeasureOf(*type.element);
    measure.depth = element.depth + (type.element->Is(ast::TypeKind::kArray) ? 1 : 0);
    measure.words = element.words * type.count;
  } else {
    const auto& members = type.AsStruct().members;
    measure.offsets = arena_.NewArray<uint64_t>(members.size());
    for (size_t i = 0; i < members.size(); ++i) {
      const Measure member = MeasureOf(*members[i].type);
      measure.depth = std::max(measure.depth, member.depth + 1);
      measure.offsets[i] = measure.words;
      measure.words += member.words;
    }
  }
  return measures_[&type] = measure;
}

}  // namespace umber::writer::glsl
