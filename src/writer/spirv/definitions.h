// SPDX-License-Identifier: Apache-2.0
//
// The ids of types and constants, each defined when it is first asked for.
//
// Vulkan wants offsets and strides on the arrays and structs in buffers, and forbids them
// elsewhere. So such a type may have two definitions. Values always have the plain one.
#ifndef UMBER_SRC_WRITER_SPIRV_DEFINITIONS_H_
#define UMBER_SRC_WRITER_SPIRV_DEFINITIONS_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/writer/spirv/assembler.h"
#include "src/writer/traits.h"

namespace umber::writer::spirv {

spv::StorageClass StorageClassOf(ast::AddressSpace space);

class Definitions {
 public:
  Definitions(Arena& arena, Assembler& assembler);

  Id Type(const ast::Type* type) {
    if (type->id < ast::kPredeclaredTypeCount && predeclared_[type->id] != 0) [[likely]] {
      return predeclared_[type->id];
    }
    return FindType(type, Form::kPlain);
  }
  // To a place of `type` in `space`.
  Id Pointer(const ast::Type* type, ast::AddressSpace space) {
    RecentPointer& recent = recent_pointers_[(type->id * 5 + static_cast<uint32_t>(space)) % 32];
    if (recent.type != type || recent.space != space) [[unlikely]] {
      recent = {type, space, FindPointer(type, space)};
    }
    return recent.id;
  }
  Id Pointer(Id pointee, spv::StorageClass storage);
  // The Block struct of a buffer: a struct's own members, or else one member of `type`.
  Id Block(const ast::Type* type);
  // With a `count` of 0 for none, it is runtime-sized.
  Id Array(Id element, Id count);
  Id SampledImage(const ast::Type* texture);
  Id ParameterType(const ast::Variable& parameter);
  Id FunctionType(const ast::Function& function);

  Id Constant(const ast::Value* value) {
    const ast::Type* type = value->type;
    if (type == ast::kU32Type) return U32(static_cast<uint32_t>(value->lanes[0].bits));
    if (type->IsScalar()) return Scalar(type, value->lanes[0]);
    return type->HasLanes() ? Lanes(type, value->lanes) : Aggregate(value);
  }
  // A scalar, or a vector with `lane` throughout.
  Id Splat(const ast::Type* type, ast::Lane lane);
  Id Null(Id type);
  Id SpecConstant(const ast::Value& default_value, uint32_t spec_id);
  Id U32(uint32_t value) {
    if (value < small_u32_.size() && small_u32_[value] != 0) [[likely]] {
      return small_u32_[value];
    }
    return Scalar(ast::kU32Type, ast::Lane::Int(value));
  }

 private:
  // A definition of up to four operands besides its type.
  struct Key {
    Word head;
    std::array<Word, 4> operands;

    friend bool operator==(const Key&, const Key&) = default;
    friend uint64_t Hash(const Key& key) {
      const auto [a, b, c, d] = key.operands;
      return HashCombine(HashCombine(key.head, uint64_t{a} << 32 | b), uint64_t{c} << 32 | d);
    }
  };

  struct Signature {
    List<Id> types;  // The result's, then the parameters'.

    friend bool operator==(const Signature& a, const Signature& b) {
      return std::ranges::equal(a.types, b.types);
    }
    friend uint64_t Hash(const Signature& signature) {
      uint64_t hash = 1;
      for (const Id type : signature.types) hash = HashCombine(hash, type);
      return hash;
    }
  };

  // Each access chain asks for a pointer type, and this is quicker than a search.
  struct RecentPointer {
    const ast::Type* type;
    ast::AddressSpace space;
    Id id;
  };

  enum class Form : uint8_t { kPlain, kLaidOut, kBlock };

  Id FindType(const ast::Type* type, Form form);
  Id FindPointer(const ast::Type* type, ast::AddressSpace space);
  Id TypeIn(const ast::Type* type, Form form) {
    return type->id < ast::kPredeclaredTypeCount ? Type(type) : FindType(type, form);
  }
  Id DefineType(const ast::Type* type, Form form);
  Id DefineStruct(List<ast::StructMember> members, Form form);
  Id Image(const ast::Type* texture);
  Id DefineNativeType(const ast::Type* type);

  Id Scalar(const ast::Type* type, ast::Lane lane);
  Id WideScalar(const ast::Type* type, ast::Lane lane);
  Id Lanes(const ast::Type* type, const ast::Lane* lanes);
  Id Aggregate(const ast::Value* value);
  Id Composite(const ast::Type* type, const std::array<Id, 4>& parts);

  // Defines a type whose id is its first operand.
  Id Define(spv::Op op, List<Word> operands);
  template <typename... Words>
  Id Define(spv::Op op, Words... operands) {
    const Id id = assembler_.NewId();
    assembler_.globals.Emit(op, {id, static_cast<Word>(operands)...});
    return id;
  }

  Arena& arena_;
  Assembler& assembler_;
  Id predeclared_[ast::kPredeclaredTypeCount] = {};
  std::array<Id, 32> small_u32_ = {};
  std::array<RecentPointer, 32> recent_pointers_ = {};

  Map<uint64_t, Id> pairs_;  // What is told by two words: see `PairKey`.
  Map<Key, Id> composites_;
  Map<Signature, Id> signatures_;
  Map<const void*, Id> aggregates_;
  Vector<Word> stack_;
};

}  // namespace umber::writer::spirv

#endif  // UMBER_SRC_WRITER_SPIRV_DEFINITIONS_H_
