// SPDX-License-Identifier: Apache-2.0

#include "src/reflect/types.h"

#include <utility>

#include "src/base/float_literal.h"

namespace umber::reflect {
namespace {

using ast::TypeKind;

std::string LiteralOf(const ast::Type& type, ast::Lane lane) {
  if (type.IsBool()) return lane.AsBool() ? "true" : "false";
  if (type.IsUnsigned()) return std::to_string(lane.bits);
  if (type.IsInteger()) return std::to_string(lane.AsInt());
  const bool is_double = type.scalar == TypeKind::kAbstractFloat || type.scalar == TypeKind::kF64;
  return is_double ? FloatLiteral(lane.AsFloat())
                   : FloatLiteral(static_cast<float>(lane.AsFloat()));
}

// A null `value` is zero. Returns false if there are too many.
bool AppendScalars(const ast::Type& type, const ast::Value* value,
                   std::vector<std::string>& scalars, Budget& budget) {
  if (!budget.Spend(1 + 8 * type.lanes())) return false;
  if (type.HasLanes()) {
    for (uint32_t i = 0; i < type.lanes(); ++i) {
      scalars.push_back(LiteralOf(type, value != nullptr ? value->lanes[i] : ast::Lane()));
    }
    return scalars.size() <= ConstantInfo::kMaxScalars;
  }
  const bool is_struct = type.Is(TypeKind::kStruct);
  const size_t count = is_struct ? type.AsStruct().members.size() : type.count;
  if (count > ConstantInfo::kMaxScalars) return false;
  const bool is_zero = value == nullptr || value->elements == nullptr;
  for (size_t i = 0; i < count; ++i) {
    const ast::Type& part = is_struct ? *type.AsStruct().members[i].type : *type.element;
    if (!AppendScalars(part, is_zero ? nullptr : value->elements[i], scalars, budget)) return false;
  }
  return true;
}

void MarkSlots(const ast::Type& type, uint64_t offset, std::vector<bool>& slots, Budget& budget) {
  if (!budget.Spend(1)) return;
  if (type.Is(TypeKind::kStruct)) {
    for (const ast::StructMember& member : type.AsStruct().members) {
      MarkSlots(*member.type, offset + member.offset, slots, budget);
    }
  } else if (type.Is(TypeKind::kArray) || type.Is(TypeKind::kMatrix)) {
    for (uint32_t i = 0; i < type.count && budget.ok(); ++i) {
      MarkSlots(*type.element, offset + i * type.stride(), slots, budget);
    }
  } else {
    for (uint64_t slot = offset / 4; slot * 4 < offset + type.size; ++slot) slots[slot] = true;
  }
}

}  // namespace

TypeInfo::Kind KindOf(TypeKind kind) {
  using Kind = TypeInfo::Kind;
  switch (kind) {
    case TypeKind::kBool: return Kind::kBool;
    case TypeKind::kAbstractInt: return Kind::kAbstractInt;
    case TypeKind::kAbstractFloat: return Kind::kAbstractFloat;
    case TypeKind::kI32: return Kind::kI32;
    case TypeKind::kU32: return Kind::kU32;
    case TypeKind::kF32: return Kind::kF32;
    case TypeKind::kF16: return Kind::kF16;
    case TypeKind::kVector: return Kind::kVector;
    case TypeKind::kMatrix: return Kind::kMatrix;
    case TypeKind::kSampler:
    case TypeKind::kComparisonSampler: return Kind::kSampler;
    case TypeKind::kAtomic: return Kind::kAtomic;
    case TypeKind::kArray: return Kind::kArray;
    case TypeKind::kStruct: return Kind::kStruct;
    case TypeKind::kBuffer: return Kind::kBuffer;
    case TypeKind::kPointer: return Kind::kPointer;
    case TypeKind::kTexture: return Kind::kTexture;
    case TypeKind::kI64: return Kind::kI64;
    case TypeKind::kU64: return Kind::kU64;
    case TypeKind::kF64: return Kind::kF64;
    case TypeKind::kBindingArray: return Kind::kBindingArray;
    case TypeKind::kSubgroupMatrix: return Kind::kSubgroupMatrix;
    case TypeKind::kAccelerationStructure: return Kind::kAccelerationStructure;
    case TypeKind::kRayQuery:
    case TypeKind::kI8:
    case TypeKind::kU8:
    case TypeKind::kError:
    case TypeKind::kVoid: break;
  }
  return Kind::kOther;
}

uint32_t TypeList::IndexOf(const ast::Type& type) {
  if (type.id >= positions_.size()) positions_.resize(size_t{type.id} + 1);
  if (positions_[type.id] != 0) return positions_[type.id] - 1;
  const size_t members = type.Is(TypeKind::kStruct) ? type.AsStruct().members.size() : 0;
  if (!budget_.Spend(Budget::kObject * (1 + members))) return 0;
  TypeInfo info = {.kind = KindOf(type.kind)};
  const bool is_binding_array = type.Is(TypeKind::kBindingArray);
  const bool has_layout = !type.Has(ast::kAbstract) && !type.IsHandle() &&
                          !type.Is(TypeKind::kPointer) && !type.Has(ast::kHasSubgroupMatrix) &&
                          !is_binding_array;
  if (has_layout) {
    info.size = type.size;
    info.alignment = type.align;
  }
  if (type.Is(TypeKind::kStruct)) {
    for (const ast::StructMember& member : type.AsStruct().members) {
      TypeInfo::Member listed = {std::string(member.name), IndexOf(*member.type)};
      if (has_layout) {
        listed.offset = member.offset;
        listed.size = member.size;
        listed.alignment = member.align;
      }
      info.members.push_back(std::move(listed));
    }
  } else if (type.element != nullptr && !type.Is(TypeKind::kTexture) &&
             !type.Is(TypeKind::kSubgroupMatrix)) {
    info.element = IndexOf(*type.element);
  }
  if (type.Is(TypeKind::kVector) || type.Is(TypeKind::kMatrix) || type.Is(TypeKind::kArray) ||
      is_binding_array) {
    info.count = type.count;
    info.stride = info.size != 0 ? type.stride() : 0;
  }
  info.count_is_override = type.override_count != nullptr;
  if (!budget_.ok()) return 0;

  info.name = FormatString("{}", &type);
  budget_.Spend(info.name.size() * (1 + type.depth / 16));
  types_.push_back(std::move(info));
  positions_[type.id] = static_cast<uint32_t>(types_.size());
  return positions_[type.id] - 1;
}

std::vector<std::string> ScalarsOf(const ast::Value& value, Budget& budget) {
  std::vector<std::string> scalars;
  if (!AppendScalars(*value.type, &value, scalars, budget)) return {};
  return scalars;
}

std::vector<bool> AccessibleSlots(const ast::Type& type, Budget& budget) {
  const uint64_t count = (type.size + 3) / 4;
  if (!budget.Spend(Budget::kListItem * count)) return {};
  std::vector<bool> slots(count);
  MarkSlots(type, 0, slots, budget);
  return slots;
}

}  // namespace umber::reflect
