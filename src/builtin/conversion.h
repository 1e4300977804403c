// SPDX-License-Identifier: Apache-2.0
//
// The feasible automatic conversions: those from abstract types.
#ifndef UMBER_SRC_BUILTIN_CONVERSION_H_
#define UMBER_SRC_BUILTIN_CONVERSION_H_

#include "src/ast/type.h"
#include "src/ast/type_table.h"

namespace umber::builtin {

// `Converts` for two different types.
bool ConvertsToOther(const ast::Type* from, const ast::Type* to);

// Whether the spec's ConversionRank is finite. The error type converts to and from anything.
inline bool Converts(const ast::Type* from, const ast::Type* to) {
  return from == to || ConvertsToOther(from, to);
}

// The concrete type of least conversion rank: the type itself unless it is abstract.
const ast::Type* Concretize(ast::TypeTable& types, const ast::Type* type);

// The one of the two that the other converts to, or null. Fold it over several types.
inline const ast::Type* CommonType(const ast::Type* a, const ast::Type* b) {
  if (Converts(a, b)) return b;
  return Converts(b, a) ? a : nullptr;
}

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_CONVERSION_H_
