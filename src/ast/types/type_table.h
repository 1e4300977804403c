// SPDX-License-Identifier: Apache-2.0
//
// Makes and interns the types that are not predeclared, with their layout.
#ifndef UMBER_SRC_AST_TYPES_TYPE_TABLE_H_
#define UMBER_SRC_AST_TYPES_TYPE_TABLE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/types/type.h"
#include "src/base/arena.h"
#include "src/base/map.h"

namespace umber::ast {

// The structures that builtins return.
enum class ResultStruct : uint8_t { kFrexp, kModf, kAtomicCompareExchange };

// The two predeclared structures of ray queries, and their members.
enum class RayStruct : uint8_t { kDesc, kIntersection };
enum class RayDescMember : uint8_t { kFlags, kCullMask, kTMin, kTMax, kOrigin, kDirection };
enum class RayField : uint8_t {
  kKind,
  kT,
  kInstanceCustomData,
  kInstanceIndex,
  kSbtRecordOffset,
  kGeometryIndex,
  kPrimitiveIndex,
  kBarycentrics,
  kFrontFace,
  kObjectToWorld,
  kWorldToObject,
};

// The table checks nothing: the resolver judges what it asks for, and the sizes that come out.
class TypeTable {
 public:
  // A table with a `parent` adds to it without changing it.
  explicit TypeTable(Arena& arena, const TypeTable* parent = nullptr)
      : arena_(&arena),
        parent_(parent),
        interned_(arena),
        next_id_(parent != nullptr ? parent->next_id_ : kPredeclaredTypeCount) {}

  // A `count` of 0 is runtime-sized. An `override_count` that is the name of an override gives the
  // same type each time; any other expression gives a type of its own.
  const Type* Array(const Type* element, uint32_t count,
                    const Expression* override_count = nullptr);
  const Type* Buffer(uint32_t bytes, const Expression* override_count = nullptr);
  const Type* Atomic(const Type* element);
  const Type* Pointer(AddressSpace space, const Type* store_type, Access access);
  const Type* Texture(TextureKind kind, TextureDimension dimension, const Type* sampled = kF32Type);
  const Type* StorageTexture(TextureDimension dimension, TexelFormat format, Access access,
                             bool is_atomic = false);
  // A `count` of 0 leaves the size to the host.
  const Type* BindingArray(const Type* element, uint32_t count);
  const Type* SubgroupMatrix(MatrixUse use, const Type* component, uint16_t columns, uint16_t rows);

  // Lays out `members`, which must live in the arena.
  Struct* NewStruct(std::string_view name, std::span<StructMember> members);

  // `argument` is the type of the builtin's first value; `element` of the result keeps it. The
  // members have no symbols: look them up by name.
  const Type* Result(ResultStruct which, const Type* argument);
  // Its members have no symbols either.
  const Type* Ray(RayStruct which);

 private:
  struct Key {
    uint64_t shape;
    const Type* element;
    const void* count_identity;

    friend bool operator==(const Key&, const Key&) = default;
    friend uint64_t Hash(const Key& key) {
      return HashCombine(HashCombine(umber::Hash(key.element), key.shape),
                         umber::Hash(key.count_identity));
    }
  };

  const Type* Find(const Key& key) const;
  const Type* Intern(const Type& type);

  Arena* arena_;
  const TypeTable* parent_;
  Map<Key, const Type*> interned_;
  uint32_t next_id_;
};

// A side table over types, whose cost does not depend on how many the module has.
template <typename T>
class TypeMap {
 public:
  explicit TypeMap(Arena& arena) : others_(arena) {}

  // Value-initialized if new. The reference lasts until the next insertion.
  T& operator[](const Type* type) {
    return type->id < kPredeclaredTypeCount ? predeclared_[type->id] : others_[type];
  }

 private:
  T predeclared_[kPredeclaredTypeCount] = {};
  Map<const void*, T> others_;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_TYPES_TYPE_TABLE_H_
