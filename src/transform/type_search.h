// SPDX-License-Identifier: Apache-2.0
//
// Asks whether a type holds some kind of scalar, vector or matrix, at any depth.
#ifndef UMBER_SRC_TRANSFORM_TYPE_SEARCH_H_
#define UMBER_SRC_TRANSFORM_TYPE_SEARCH_H_

#include <algorithm>

#include "src/ast/types/type.h"
#include "src/base/arena.h"
#include "src/base/map.h"

namespace umber::transform {

class TypeSearch {
 public:
  using Test = bool (*)(const ast::Type& leaf);

  TypeSearch(Arena& arena, Test test) : test_(test), known_(arena) {}

  bool FindsIn(const ast::Type& type) {
    if (type.Is(ast::TypeKind::kArray)) return FindsIn(*type.element);
    if (!type.Is(ast::TypeKind::kStruct)) return test_(type);
    // Structures of structures can have exponentially many parts, so each is searched once.
    if (const bool* known = known_.Find(&type)) return *known;
    const bool found =
        std::ranges::any_of(type.AsStruct().members,
                            [&](const ast::StructMember& member) { return FindsIn(*member.type); });
    return known_[&type] = found;
  }

 private:
  Test test_;
  Map<const void*, bool> known_;
};

constexpr bool IsMatrix(const ast::Type& type) { return type.Is(ast::TypeKind::kMatrix); }

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_TYPE_SEARCH_H_
