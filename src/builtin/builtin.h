// SPDX-License-Identifier: Apache-2.0
//
// What the builtin table says of an operator or builtin function.
#ifndef UMBER_SRC_BUILTIN_BUILTIN_H_
#define UMBER_SRC_BUILTIN_BUILTIN_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "umber/language.h"

namespace umber::builtin {

enum Flag : uint16_t {
  kConst = 1 << 0,    // @const.
  kMustUse = 1 << 1,  // @must_use.
  kOperator = 1 << 2,
  kTexture = 1 << 3,
  kAtomic = 1 << 4,
  kDerivative = 1 << 5,  // Explicit or implicit; fragment stage only.
  kSubgroup = 1 << 6,    // Subgroup and quad operations.
  kBarrier = 1 << 7,     // With workgroupUniformLoad; compute stage only.
  kMatrix = 1 << 8,      // On subgroup matrices; compute stage only.
  kRayQuery = 1 << 9,
};

enum class Language : uint8_t { kSpirv, kMsl, kHlsl, kGlsl };

struct Traits {
  uint16_t flags = 0;
  uint8_t effects = 0;
};
extern const std::array<Traits, ast::kOpCount> kTraits;

// All of these accept any `Op`, and give 0 or "" for one that is not in the table.
std::string_view NameOf(ast::Op op);
inline uint16_t FlagsOf(ast::Op op) { return kTraits[static_cast<size_t>(op)].flags; }
inline bool Has(ast::Op op, Flag flag) { return (FlagsOf(op) & flag) != 0; }

// The extension that a module needs in order to call it.
std::optional<Extension> ExtensionOf(ast::Op op);

// The `ast::Effect` bits of the call itself. A textureLoad counts as reading.
inline uint8_t EffectsOf(ast::Op op) { return kTraits[static_cast<size_t>(op)].effects; }

// Whether the language has the operation. Lowering expands those that it lacks.
bool IsNative(ast::Op op, Language language);

// In a text language: a name to call with the arguments in order, or a pattern over $0, $1, ...
// Empty if the language lacks it, and "*" if its writer works the spelling out.
std::string_view SpellingOf(ast::Op op, Language language);

// Sorts the arguments of a well-typed texture call by role.
ast::TextureOperands TextureOperandsOf(ast::Op op, ast::Expressions arguments);

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_BUILTIN_H_
