// SPDX-License-Identifier: Apache-2.0
//
// Describes types and their values. The limit on a type's depth bounds all recursion here.
#ifndef UMBER_SRC_REFLECT_TYPES_H_
#define UMBER_SRC_REFLECT_TYPES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/reflect/budget.h"
#include "umber/reflection.h"

namespace umber::reflect {

// Fills `Reflection::types`.
class TypeList {
 public:
  TypeList(std::vector<TypeInfo>& types, Budget& budget) : types_(types), budget_(budget) {}

  // Adds the type if it is new. Once the budget is spent, the result means nothing.
  uint32_t IndexOf(const ast::Type& type);

 private:
  std::vector<TypeInfo>& types_;
  Budget& budget_;
  std::vector<uint32_t> positions_;  // By `Type::id`: one more than the index, or 0.
};

TypeInfo::Kind KindOf(ast::TypeKind kind);

// For `ConstantInfo::scalars`.
std::vector<std::string> ScalarsOf(const ast::Value& value, Budget& budget);

// The spec's AccessibleSlots: for each four bytes, whether any is not padding.
std::vector<bool> AccessibleSlots(const ast::Type& type, Budget& budget);

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_TYPES_H_
