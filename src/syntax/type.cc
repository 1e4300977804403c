// SPDX-License-Identifier: Apache-2.0
//
// The handles of types and values.
#include "src/ast/types/type.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/ast/types/value.h"
#include "src/base/formatter.h"
#include "src/base/out_of_memory.h"
#include "src/syntax/index.h"
#include "umber/syntax.h"

namespace umber::syntax {
namespace {

// A null handle reads as the error type, which has no properties.
const ast::Type& Behind(const void* type) {
  return type != nullptr ? *static_cast<const ast::Type*>(type) : *ast::kErrorType;
}

// The parts of a value are the `lanes` or the `elements` of an `ast::Value`, or null if all are 0.
ast::Lane FirstLane(const void* parts) {
  return parts != nullptr ? *static_cast<const ast::Lane*>(parts) : ast::Lane{};
}

}  // namespace

Type Index::TypeOf(const ast::Type* type) const {
  Type handle;
  if (type == nullptr || type == ast::kErrorType) return handle;
  handle.index_ = this;
  handle.type_ = type;
  return handle;
}

Value Index::ValueOf(const ast::Type* type, const void* parts) const {
  Value handle;
  handle.type_ = TypeOf(type);
  handle.parts_ = parts;
  return handle;
}

Value Index::ValueOf(const ast::Value& value) const {
  if (value.type->HasLanes()) return ValueOf(value.type, value.lanes);
  return ValueOf(value.type, value.elements);
}

TypeKind Type::kind() const {
  switch (Behind(type_).kind) {
    case ast::TypeKind::kBool: return TypeKind::kBool;
    case ast::TypeKind::kAbstractInt: return TypeKind::kAbstractInt;
    case ast::TypeKind::kAbstractFloat: return TypeKind::kAbstractFloat;
    case ast::TypeKind::kI32: return TypeKind::kI32;
    case ast::TypeKind::kU32: return TypeKind::kU32;
    case ast::TypeKind::kF32: return TypeKind::kF32;
    case ast::TypeKind::kF16: return TypeKind::kF16;
    case ast::TypeKind::kVector: return TypeKind::kVector;
    case ast::TypeKind::kMatrix: return TypeKind::kMatrix;
    case ast::TypeKind::kSampler:
    case ast::TypeKind::kComparisonSampler: return TypeKind::kSampler;
    case ast::TypeKind::kAtomic: return TypeKind::kAtomic;
    case ast::TypeKind::kArray: return TypeKind::kArray;
    case ast::TypeKind::kStruct: return TypeKind::kStruct;
    case ast::TypeKind::kBuffer: return TypeKind::kBuffer;
    case ast::TypeKind::kPointer: return TypeKind::kPointer;
    case ast::TypeKind::kTexture: return TypeKind::kTexture;
    default: break;
  }
  return TypeKind::kNone;
}

std::string Type::spelling() const {
  if (!*this) return {};
  return GuardMemory([&] { return FormatString("{}", &Behind(type_)); });
}

Type Type::element() const { return *this ? index_->TypeOf(Behind(type_).element) : Type(); }

uint32_t Type::count() const {
  const ast::Type& type = Behind(type_);
  if (kind() == TypeKind::kStruct) return static_cast<uint32_t>(type.AsStruct().members.size());
  return type.IsScalar() || kind() == TypeKind::kBuffer ? 0 : type.count;
}

uint32_t Type::size() const {
  const ast::Type& type = Behind(type_);
  const bool varies = type.Has(ast::kRuntimeSized) || type.Has(ast::kOverrideSized);
  return varies || alignment() == 0 ? 0 : static_cast<uint32_t>(type.size);
}

uint32_t Type::alignment() const {
  const ast::Type& type = Behind(type_);
  const bool is_stored =
      *this && !type.Has(ast::kAbstract) && !type.IsHandle() && !type.Is(ast::TypeKind::kPointer);
  return is_stored ? type.align : 0;
}

std::string_view Type::address_space() const {
  return ast::NameOf(ast::kAddressSpaceNames, Behind(type_).space);
}

std::string_view Type::access_mode() const {
  return ast::NameOf(ast::kAccessNames, Behind(type_).access);
}

Node Type::declaration() const {
  if (kind() != TypeKind::kStruct) return {};
  const uint32_t* row = index_->declarations.Find(Behind(type_).AsStruct().declaration);
  return row != nullptr ? index_->NodeOf(*row) : Node();
}

std::optional<bool> Value::AsBool() const {
  if (type_.kind() != TypeKind::kBool) return std::nullopt;
  return FirstLane(parts_).AsBool();
}

std::optional<int64_t> Value::AsInteger() const {
  const ast::Type& type = Behind(type_.type_);
  if (!type.IsScalar() || !type.IsInteger()) return std::nullopt;
  return FirstLane(parts_).AsInt();
}

std::optional<double> Value::AsFloat() const {
  const ast::Type& type = Behind(type_.type_);
  if (!type.IsScalar() || !type.IsFloat()) return std::nullopt;
  return FirstLane(parts_).AsFloat();
}

Value Value::operator[](size_t position) const {
  if (position >= type_.count()) return {};
  const Index& index = *type_.index_;
  const ast::Type& whole = Behind(type_.type_);
  const ast::Type* part =
      whole.Is(ast::TypeKind::kStruct) ? whole.AsStruct().members[position].type : whole.element;
  if (parts_ == nullptr) return index.ValueOf(part, nullptr);
  if (whole.HasLanes()) {
    return index.ValueOf(part, static_cast<const ast::Lane*>(parts_) + position * part->rows);
  }
  return index.ValueOf(*static_cast<const ast::Value* const*>(parts_)[position]);
}

}  // namespace umber::syntax
