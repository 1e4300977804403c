// SPDX-License-Identifier: Apache-2.0
//
// SPIR-V's types, each decoded when it is first used.
#ifndef UMBER_SRC_READER_SPIRV_TYPES_TYPES_H_
#define UMBER_SRC_READER_SPIRV_TYPES_TYPES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/types/type.h"
#include "src/base/arena.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"
#include "src/reader/spirv/types/specialization.h"

namespace umber::reader::spirv {

struct StructMember {
  const Type* type = nullptr;
  std::string_view name = {};
  uint32_t offset = 0;
  uint32_t matrix_stride = 0;
  bool is_row_major = false;
  const Decoration* decorations = nullptr;  // The others.
};

struct Type {
  enum Kind : uint8_t {
    kVoid,
    kNumeric,  // A scalar, vector or matrix: `shape`.
    kArray,
    kStruct,
    kPointer,
    kImage,
    kSampler,
    kSampledImage,
    kAccelerationStructure,
    kRayQuery,
    kSubgroupMatrix,  // Of `element`. Its `count` is 0, since no index reaches into it.
    kUnsupported,
  };

  bool IsVector() const { return shape != nullptr && shape->Is(TypeKind::kVector); }
  bool IsHandle() const { return kind >= kImage && kind <= kAccelerationStructure; }
  const Type* Part(uint32_t index) const { return kind == kStruct ? members[index].type : element; }

  // For a scalar, vector or matrix.
  uint32_t ComponentBits() const {
    return narrow_bits != 0 ? narrow_bits : static_cast<uint32_t>(ScalarOf(shape)->size) * 8;
  }

  Kind kind = kUnsupported;
  uint8_t narrow_bits = 0;  // 8 or 16 for such integers and their vectors, whose `shape` is wider.
  bool has_narrow = false;  // It, or a part of it, is of those.
  bool has_offsets = false;
  bool is_buffer_block = false;
  uint16_t depth = 0;
  // Of components, columns, elements or members. 0 for an array whose count is not fixed.
  uint32_t count = 0;
  uint32_t array_stride = 0;
  const ast::Type* shape = nullptr;
  // A component, column or element; an image's sampled type; or a sampled image's image.
  const Type* element = nullptr;
  std::span<StructMember> members = {};
  struct {
    uint16_t rows = 0;
    uint16_t columns = 0;
    uint8_t use = 0;
  } matrix = {};
  Global* count_override = nullptr;
  Instruction definition = {};
  std::string_view name = {};
  std::string_view lack = {};  // The feature that it, or a part of it, needs and WGSL lacks.

  // What `Forms` has made of it.
  mutable Form* value_form = nullptr;
  std::span<Form*> laid_out = {};  // Of a struct, by the demands of the layout.
};

// Whether WGSL has one type for the values of both: arrays may differ in their strides.
bool AreAlike(const Type* one, const Type* other);

// The integer of the same signedness as `sign` that is as wide as the components of `like`.
constexpr TypeKind AsWideAs(const ast::Type* like, TypeKind sign) {
  if (like->scalar < TypeKind::kI64 || sign > TypeKind::kU32) return sign;
  return sign == TypeKind::kI32 ? TypeKind::kI64 : TypeKind::kU64;
}

class Types {
 public:
  Types(Module& module, Specialization& specialization, Arena& arena)
      : module_(module), specialization_(specialization), arena_(arena) {}

  const Type* operator[](uint32_t id) {
    const Entry& entry = module_.Known(id);
    const bool is_known = entry.meaning != nullptr && IsType(entry.definition);
    return is_known ? static_cast<const Type*>(entry.meaning) : Decode(id);
  }
  const Type* Numeric(const ast::Type* shape) {
    const Type* known = numeric_[shape->id];
    return known != nullptr ? known : NewNumeric(shape);
  }

 private:
  static bool IsType(Instruction definition) {
    if (!definition) return false;
    const uint32_t op = definition.op();
    return (op >= spv::OpTypeVoid && op <= spv::OpTypePointer) || IsNative(op);
  }
  static bool IsNative(uint32_t op) {
    return op == spv::OpTypeRayQueryKHR || op == spv::OpTypeAccelerationStructureKHR ||
           op == kOpTypeCooperativeMatrix;
  }
  const Type* NewNumeric(const ast::Type* shape);
  const Type* Decode(uint32_t id);
  const Type* DecodeNumeric(Instruction in);
  const Type* Narrow(const ast::Type* shape, uint32_t bits, const Type* component);
  const Type* DecodeNative(Instruction in);
  const Type* Lacking(std::string_view feature);
  void DecodeMembers(const Entry& entry, Type& type);

  Module& module_;
  Specialization& specialization_;
  Arena& arena_;
  const Type* numeric_[ast::kShapedTypeCount] = {};
  uint32_t depth_ = 0;
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_TYPES_TYPES_H_
