// SPDX-License-Identifier: Apache-2.0
//
// Evaluates operations on values: const-expressions for the resolver, and override-expressions
// for lowering.
#ifndef UMBER_SRC_CONSTANT_EVALUATOR_H_
#define UMBER_SRC_CONSTANT_EVALUATOR_H_

#include <array>
#include <cstddef>

#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/map.h"
#include "src/base/span.h"
#include "src/base/step_limit.h"

namespace umber::constant {

using Values = List<const ast::Value*>;

// Whether `Evaluator::CheckOperands` has anything to check.
extern const std::array<bool, ast::kOpCount> kHasOperandRule;
inline bool HasOperandRule(ast::Op op) { return kHasOperandRule[static_cast<size_t>(op)]; }

// A null or false result means that an error has been reported at `span`.
class Evaluator {
 public:
  Evaluator(Arena& arena, Diagnostics& diagnostics)
      : arena_(arena),
        diagnostics_(diagnostics),
        steps_(arena, diagnostics, "evaluating the constants"),
        materialized_(arena) {}

  // A @const builtin or operator, `kConstruct` (with no operands, the zero value), `kConvert` or
  // `kIndex`. The operands already have the overload's parameter types.
  const ast::Value* Apply(ast::Op op, const ast::Type* result, Values operands, Span span);

  const ast::Value* Swizzle(const ast::Value* vector, ast::Swizzle swizzle);

  // The automatic conversion of an abstract value, which must be representable.
  const ast::Value* Materialize(const ast::Value* value, const ast::Type* type, Span span);

  // The errors that need only some operands to be known, in an operation that is left to run time:
  // a zero divisor, a shift count, an index, the bounds of a clamp, a subgroup id, a view's offset.
  // Those operands that are not a `Constant` count as unknown; all have their resolved types.
  // `result` is the type of the operation.
  bool CheckOperands(ast::Op op, const ast::Type* result, ast::Expressions operands, Span span);

 private:
  struct Conversion {
    const ast::Value* value;
    const ast::Type* type;

    friend bool operator==(const Conversion&, const Conversion&) = default;
    friend uint64_t Hash(const Conversion& key) {
      return HashCombine(umber::Hash(key.value), key.type->id);
    }
  };

  const ast::Value* ApplyBuiltin(ast::Op op, const ast::Type* result, Values operands, Span span);
  const ast::Value* MaterializeParts(const ast::Value* value, const ast::Type* type, Span span);

  Arena& arena_;
  Diagnostics& diagnostics_;
  StepLimit steps_;
  // Arrays share their elements, so converting each only once to a type keeps the work linear.
  Map<Conversion, const ast::Value*> materialized_;
};

}  // namespace umber::constant

#endif  // UMBER_SRC_CONSTANT_EVALUATOR_H_
