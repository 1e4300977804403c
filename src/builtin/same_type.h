// SPDX-License-Identifier: Apache-2.0
//
// The commonest calls: those whose arguments all have one concrete type, as in `a + b` or
// `dot(u, v)`. They need no conversion and no search, so a small table gives their result.
#ifndef UMBER_SRC_BUILTIN_SAME_TYPE_H_
#define UMBER_SRC_BUILTIN_SAME_TYPE_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/base/inlining.h"
#include "src/builtin/conversion.h"

namespace umber::builtin {

// What the first signature of a row of the builtin table says of such calls. Only the rows that
// are `@const`, and need no extension, have a rule.
struct alignas(8) SameTypeRule {
  enum Result : uint8_t { kSame, kComponent, kBools };

  ScalarSet scalars = 0;  // Empty if the signature takes no such call.
  uint8_t rows = 0;       // A bit for each number of components, which is 1 for a scalar.
  uint8_t count = 0;      // Of arguments.
  Result result = kSame;
};
extern const std::array<SameTypeRule, ast::kOpCount> kSameTypeRules;

// The result of `op` on `count` arguments of `type`. If it is null, the `Matcher` must decide.
UMBER_INLINE const ast::Type* SameTypeResult(ast::Op op, const ast::Type* type, size_t count) {
  const SameTypeRule& rule = kSameTypeRules[static_cast<size_t>(op)];
  if (!type->IsAmong(rule.scalars) || type->columns != 1 ||
      (uint32_t{rule.rows} >> type->rows & 1) == 0 || count != rule.count) {
    return nullptr;
  }
  if (rule.result == SameTypeRule::kSame) return type;
  return rule.result == SameTypeRule::kBools ? ast::Shaped(ast::TypeKind::kBool, type->rows)
                                             : ScalarOf(type);
}

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_SAME_TYPE_H_
