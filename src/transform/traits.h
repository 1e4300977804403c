// SPDX-License-Identifier: Apache-2.0
//
// What several transforms and writers ask about types and address spaces.
#ifndef UMBER_SRC_TRANSFORM_TRAITS_H_
#define UMBER_SRC_TRANSFORM_TRAITS_H_

#include <cstdint>

#include "src/ast/names/enumerants.h"
#include "src/ast/types/type.h"

namespace umber::transform {

// The number of its components, columns, elements or members.
inline uint32_t CountParts(const ast::Type& type) {
  return type.Is(ast::TypeKind::kStruct) ? static_cast<uint32_t>(type.AsStruct().members.size())
                                         : type.count;
}

// Whether every target can load and store it with one access.
constexpr bool IsScalarOrVector(const ast::Type& type) {
  return type.IsScalar() || type.Is(ast::TypeKind::kVector);
}

// Whether the host fills it, so that its layout matters.
constexpr bool IsBufferSpace(ast::AddressSpace space) {
  return space == ast::AddressSpace::kUniform || space == ast::AddressSpace::kStorage ||
         space == ast::AddressSpace::kImmediate;
}

// Whether each invocation has a copy of its own.
constexpr bool IsInvocationSpace(ast::AddressSpace space) {
  return space == ast::AddressSpace::kFunction || space == ast::AddressSpace::kPrivate;
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_TRAITS_H_
