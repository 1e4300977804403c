// SPDX-License-Identifier: Apache-2.0
#include "test/differential/types.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace umber::test {
namespace {

uint32_t Aligned(uint32_t size, uint32_t align) { return (size + align - 1) / align * align; }

}  // namespace

bool GeneratedType::Contains(const GeneratedType* part, bool with_address) const {
  if (part == this) return true;
  if (with_address && kind == Kind::kVector) return false;
  return std::ranges::any_of(parts,
                             [&](const auto* own) { return own->Contains(part, with_address); });
}

GeneratedTypes::Type GeneratedTypes::Scalar(const std::string& name) {
  const uint32_t size = name.ends_with("64") ? 8 : 4;
  return Intern({GeneratedType::Kind::kScalar, name, size, size});
}

GeneratedTypes::Type GeneratedTypes::Vector(Type scalar, size_t count) {
  if (count == 1) return scalar;
  return Intern({GeneratedType::Kind::kVector, absl::StrCat("vec", count, "<", scalar->name, ">"),
                 static_cast<uint32_t>(scalar->size * count), scalar->size * (count == 2 ? 2 : 4),
                 std::vector(count, scalar)});
}

GeneratedTypes::Type GeneratedTypes::Array(Type element, uint32_t count) {
  return Intern({GeneratedType::Kind::kArray,
                 absl::StrCat("array<", element->name, ", ", count, ">"),
                 count * Aligned(element->size, element->align), element->align,
                 std::vector(count, element)});
}

GeneratedTypes::Type GeneratedTypes::AnyInteger() {
  const Type scalar = Scalar(random_.Pick({"u32", "i32"}));
  return Vector(scalar, random_.Pick({1, 1, 1, 2, 3, 4}));
}

GeneratedTypes::Type GeneratedTypes::Any(int depth) {
  if (ChoosesWide()) {
    const Type scalar = Scalar(random_.Pick({"u64", "i64"}));
    return Vector(scalar, 1 + random_.Below(4));
  }
  if (ChoosesDouble()) return AnyFloats(Scalar("f64"), 1);
  switch (random_.Below(depth > 0 ? 8 : 3)) {
    case 0:
    case 1: return AnyInteger();
    case 2: return AnyFloats(Scalar("f32"), 2);
    case 3:
    case 4: {
      const Type element = Any(depth - 1);
      return Array(element, 1 + random_.Below(element->size > 16 ? 2 : 5));
    }
    default: return AnyStruct(depth);
  }
}

GeneratedTypes::Type GeneratedTypes::AnyFloats(Type scalar, size_t least_rows) {
  const Type column = Vector(scalar, least_rows + random_.Below(5 - least_rows));
  const uint32_t count = 1 + random_.Below(4);
  if (count == 1 || column == scalar) return column;
  return Intern({GeneratedType::Kind::kMatrix,
                 absl::StrCat("mat", count, "x", column->parts.size(), "<", scalar->name, ">"),
                 count * column->align, column->align, std::vector(count, column)});
}

GeneratedTypes::Type GeneratedTypes::AnyStruct(int depth) {
  GeneratedType type = {GeneratedType::Kind::kStruct, "", 0, 4};
  std::string members;
  for (uint32_t i = 0, count = 1 + random_.Below(3); i < count; ++i) {
    const Type member = type.parts.emplace_back(Any(depth - 1));
    const uint32_t align = member->align * (random_.OneIn(6) ? 2 : 1);
    const uint32_t size = member->size + (random_.OneIn(6) ? random_.Pick({4U, 12U, 20U}) : 0);
    if (align != member->align) absl::StrAppend(&members, " @align(", align, ")");
    if (size != member->size) absl::StrAppend(&members, " @size(", size, ")");
    absl::StrAppend(&members, " m", i, ": ", member->name, ",");
    type.size = Aligned(type.size, align) + size;
    type.align = std::max(type.align, align);
  }
  type.size = Aligned(type.size, type.align);
  type.name = absl::StrCat("S", types_.size());
  absl::StrAppend(&declarations_, "struct ", type.name, " {", members, " }\n");
  return Intern(type);
}

GeneratedTypes::Type GeneratedTypes::AnyPartOf(Type type) {
  while (type->kind > GeneratedType::Kind::kVector && !random_.OneIn(3)) {
    type = random_.Pick(type->parts);
  }
  return type;
}

}  // namespace umber::test
