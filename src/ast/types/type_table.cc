// SPDX-License-Identifier: Apache-2.0

#include "src/ast/types/type_table.h"

#include <algorithm>
#include <utility>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"

namespace umber::ast {
namespace {

// Sizes stop here, so that adding or multiplying two of them cannot wrap.
constexpr uint64_t kSaturatedSize = uint64_t{1} << 48;

// The flags that a composite has only if all its parts do.
constexpr uint16_t kEveryPart = kConstructible | kHostShareable;

template <typename... Fields>
uint64_t PackBytes(Fields... fields) {
  uint64_t packed = 0;
  ((packed = packed << 8 | static_cast<uint8_t>(fields)), ...);
  return packed;
}

uint16_t SizingFlag(uint32_t count, const Expression* override_count) {
  if (override_count != nullptr) return kOverrideSized;
  return count == 0 ? kRuntimeSized : 0;
}

std::string_view ResultName(Arena& arena, ResultStruct which, const Type* argument) {
  constexpr std::string_view kPrefixes[] = {"__frexp_result_", "__modf_result_",
                                            "__atomic_compare_exchange_result_"};
  constexpr std::string_view kShapes[] = {"", "", "vec2_", "vec3_", "vec4_"};
  return arena.Concatenate({NameOf(kPrefixes, which), kShapes[argument->rows],
                            argument->Has(kAbstract) ? "abstract" : InfoOf(argument->scalar).name});
}

}  // namespace

const Type* TypeTable::Find(const Key& key) const {
  for (const TypeTable* table = this; table != nullptr; table = table->parent_) {
    if (const Type* const* found = table->interned_.Find(key)) return *found;
  }
  return nullptr;
}

const Type* TypeTable::Intern(const Type& type) {
  const uint64_t detail = type.Is(TypeKind::kTexture) ? PackBytes(type.texture, type.dimension,
                                                                  type.format, type.Has(kHasAtomic))
                                                      : type.count;
  Key key = {detail << 24 | PackBytes(type.kind, type.space, type.access), type.element,
             type.override_count};
  // A subgroup matrix has at most 16 bits of columns.
  key.shape |= uint64_t{type.matrix_rows} << 40 | PackBytes(type.use) << 56;
  if (type.override_count != nullptr && !type.override_count->parenthesized) {
    if (const Variable* named = VariableOf(type.override_count)) key.count_identity = named;
  }
  if (const Type* found = Find(key)) return found;
  Type* added = arena_->New<Type>(type);
  added->id = next_id_++;
  return interned_[key] = added;
}

const Type* TypeTable::Array(const Type* element, uint32_t count,
                             const Expression* override_count) {
  Type type = {.kind = TypeKind::kArray,
               .count = count,
               .align = element->align,
               .element = element,
               .override_count = override_count};
  const uint64_t stride = type.stride();
  const uint64_t elements = std::max(count, 1U);
  type.size = stride > kSaturatedSize / elements ? kSaturatedSize : stride * elements;
  type.depth = static_cast<uint16_t>(element->depth + 1);
  type.flags = element->flags | kHasArray | SizingFlag(count, override_count);
  if (count == 0) type.flags &= static_cast<uint16_t>(~kConstructible);
  if (stride != element->size) type.flags |= kHasPadding;
  if (stride % 16 != 0) type.flags |= kNotStd140;
  return Intern(type);
}

const Type* TypeTable::Buffer(uint32_t bytes, const Expression* override_count) {
  return Intern({.kind = TypeKind::kBuffer,
                 .flags = static_cast<uint16_t>(kHostShareable | SizingFlag(bytes, override_count)),
                 .count = bytes,
                 .align = 4,
                 .size = bytes,
                 .override_count = override_count});
}

const Type* TypeTable::Atomic(const Type* element) {
  return Intern(
      {.kind = TypeKind::kAtomic,
       .flags = static_cast<uint16_t>(kHostShareable | kHasAtomic | (element->flags & kHas64Bits)),
       .align = element->align,
       .size = element->size,
       .element = element});
}

const Type* TypeTable::Pointer(AddressSpace space, const Type* store_type, Access access) {
  return Intern({.kind = TypeKind::kPointer,
                 .space = space,
                 .access = access,
                 .align = 1,
                 .element = store_type});
}

const Type* TypeTable::Texture(TextureKind kind, TextureDimension dimension, const Type* sampled) {
  return Intern({.kind = TypeKind::kTexture,
                 .flags = kHandle,
                 .texture = kind,
                 .dimension = dimension,
                 .align = 1,
                 .element = sampled});
}

const Type* TypeTable::StorageTexture(TextureDimension dimension, TexelFormat format, Access access,
                                      bool is_atomic) {
  return Intern({.kind = TypeKind::kTexture,
                 .flags = static_cast<uint16_t>(kHandle | (is_atomic ? kHasAtomic : 0)),
                 .access = access,
                 .texture = TextureKind::kStorage,
                 .dimension = dimension,
                 .format = format,
                 .align = 1,
                 .element = ChannelType(format)});
}

// It has the layout of one element, which is what each binding must hold.
const Type* TypeTable::BindingArray(const Type* element, uint32_t count) {
  return Intern({.kind = TypeKind::kBindingArray,
                 .flags = static_cast<uint16_t>(element->flags & ~kConstructible),
                 .depth = element->depth,
                 .count = count,
                 .align = element->align,
                 .size = element->size,
                 .element = element});
}

// It has no layout. Its size only counts towards the limits on types.
const Type* TypeTable::SubgroupMatrix(MatrixUse use, const Type* component, uint16_t columns,
                                      uint16_t rows) {
  return Intern({.kind = TypeKind::kSubgroupMatrix,
                 .flags = kConstructible | kHasSubgroupMatrix,
                 .use = use,
                 .matrix_rows = rows,
                 .count = columns,
                 .align = 4,
                 .size = 16,
                 .element = component});
}

Struct* TypeTable::NewStruct(std::string_view name, std::span<StructMember> members) {
  Struct* type = arena_->New<Struct>();
  type->kind = TypeKind::kStruct;
  type->id = next_id_++;
  type->name = name;
  type->members = members;
  type->align = 1;

  uint16_t every = kEveryPart;
  uint16_t any = 0;
  uint64_t end = 0;
  uint64_t used = 0;
  uint64_t std140_end = 0;
  for (StructMember& member : members) {
    const Type& part = *member.type;
    if (member.align == 0) member.align = part.align;
    if (member.size == 0) member.size = part.size;
    member.offset = (end + member.align - 1) & ~uint64_t{member.align - 1};
    end = std::min(member.offset + member.size, kSaturatedSize);
    used += part.size;

    if (member.offset < std140_end || (part.IsAggregate() && member.offset % 16 != 0))
      any |= kNotStd140;
    std140_end = member.offset + (part.IsAggregate() ? RoundUp(16, part.size) : 0);
    every &= part.flags;
    any |= part.flags;
    type->align = std::max(type->align, member.align);
    type->depth = std::max(type->depth, static_cast<uint16_t>(part.depth + 1));
  }
  type->size = (end + type->align - 1) & ~uint64_t{type->align - 1};
  if (used != type->size) any |= kHasPadding;
  type->flags = static_cast<uint16_t>(every | (any & ~kEveryPart));
  return type;
}

const Type* TypeTable::Result(ResultStruct which, const Type* argument) {
  const Key key = {PackBytes(which, TypeKind::kStruct, 0, 0), argument, nullptr};
  if (const Type* found = Find(key)) return found;

  const std::span<StructMember> members = arena_->NewArray<StructMember>(2);
  const auto set = [&](size_t index, std::string_view name, const Type* type) {
    members[index].name = name;
    members[index].type = type;
  };
  set(0, which == ResultStruct::kAtomicCompareExchange ? "old_value" : "fract", argument);
  switch (which) {
    case ResultStruct::kFrexp:
      set(1, "exp",
          WithScalar(argument, argument->Has(kAbstract) ? TypeKind::kAbstractInt : TypeKind::kI32));
      break;
    case ResultStruct::kModf: set(1, "whole", argument); break;
    case ResultStruct::kAtomicCompareExchange: set(1, "exchanged", kBoolType); break;
  }
  Struct* type = NewStruct(ResultName(*arena_, which, argument), members);
  type->element = argument;
  return interned_[key] = type;
}

const Type* TypeTable::Ray(RayStruct which) {
  const Key key = {PackBytes(which, TypeKind::kRayQuery, 0, 0), nullptr, nullptr};
  if (const Type* found = Find(key)) return found;

  using Member = std::pair<std::string_view, const Type*>;
  constexpr const Type* kPoint = Shaped(TypeKind::kF32, 3);
  constexpr const Type* kTransform = Shaped(TypeKind::kF32, 3, 4);
  static constexpr Member kDesc[] = {{"flags", kU32Type}, {"cull_mask", kU32Type},
                                     {"tmin", kF32Type},  {"tmax", kF32Type},
                                     {"origin", kPoint},  {"dir", kPoint}};
  static constexpr Member kIntersection[] = {{"kind", kU32Type},
                                             {"t", kF32Type},
                                             {"instance_custom_data", kU32Type},
                                             {"instance_index", kU32Type},
                                             {"sbt_record_offset", kU32Type},
                                             {"geometry_index", kU32Type},
                                             {"primitive_index", kU32Type},
                                             {"barycentrics", Shaped(TypeKind::kF32, 2)},
                                             {"front_face", kBoolType},
                                             {"object_to_world", kTransform},
                                             {"world_to_object", kTransform}};
  const bool is_desc = which == RayStruct::kDesc;
  const List<Member> rows = is_desc ? List<Member>(kDesc) : List<Member>(kIntersection);
  const std::span<StructMember> members = arena_->NewArray<StructMember>(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    members[i].name = rows[i].first;
    members[i].type = rows[i].second;
  }
  const Type* type = NewStruct(is_desc ? "RayDesc" : "RayIntersection", members);
  return interned_[key] = type;
}

}  // namespace umber::ast
