// SPDX-License-Identifier: Apache-2.0
//
// Bounds on the integers of a function, so that needless guards can be left out. It reads the
// source tree, and follows the cloner through it in order.
//
// A wrong bound is an unguarded access, so it knows little, and only on these grounds:
// - It tracks a local that nothing assigns to or takes the address of, and a loop's counter up to
//   its one update. All other memory may hold any value.
// - An operation that may wrap may give any value.
// - A statement ends only as its behaviors say. Lowering must keep that true.
#ifndef UMBER_SRC_TRANSFORM_CLONE_RANGE_ANALYSIS_H_
#define UMBER_SRC_TRANSFORM_CLONE_RANGE_ANALYSIS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/transform/clone/length_bounds.h"
#include "src/transform/lowered.h"
#include "src/transform/pipeline/overrides.h"

namespace umber::transform {

// Holds every component of an i32 or u32 scalar or vector. Both ends are included.
struct Interval {
  int64_t low = 0;
  int64_t high = 0;

  static constexpr Interval Of(const ast::Type* type) {
    return type->IsSigned() ? Interval{INT32_MIN, INT32_MAX} : Interval{0, UINT32_MAX};
  }
  constexpr bool Within(Interval outer) const { return low >= outer.low && high <= outer.high; }
};

// An `Interval` cannot hold the range of a 64-bit integer, nor that of a sum of two.
inline bool IsTracked(const ast::Type* type) {
  return type->scalar == ast::TypeKind::kI32 || type->scalar == ast::TypeKind::kU32;
}

// `left op right`, which is known to be true.
struct Comparison {
  ast::Op op;
  const ast::Expression* left;
  const ast::Expression* right;
};

// The function-scope variable or value that an expression reads whole, or null.
const ast::Variable* LocalReadBy(const ast::Expression* expression);

// `counter = counter op amount`, which ends each iteration and is the counter's only change.
struct Update {
  const ast::Variable* counter = nullptr;
  ast::Op op = ast::Op::kNone;              // `kStore` if the new value has another form.
  const ast::Expression* amount = nullptr;  // Null for `++` and `--`.
};

class RangeAnalysis {
 public:
  // If not `enabled`, it knows only constants.
  RangeAnalysis(const Lowered& lowered, const Overrides& overrides, bool enabled, Arena& arena)
      : lowered_(lowered),
        overrides_(overrides),
        enabled_(enabled),
        locals_(arena),
        undo_(arena),
        lengths_(arena) {}

  void BeginFunction(const ast::Function& function);
  void Declare(const ast::Variable& variable);

  // What is assumed holds until `Forget` is called with an earlier mark.
  size_t Mark() const { return undo_.size(); }
  void Assume(const ast::Expression* condition, bool truth);
  void Forget(size_t mark);

  // Sets the termination and step of `clone`, and assumes what holds throughout the loop's body.
  void EnterLoop(const ast::Loop& loop, ast::Loop& clone);

  std::optional<Update> UpdateOf(const ast::Loop& loop) const;

  // Never empty. It looks only `depth` levels down: each level may ask, so a tall tree would
  // otherwise be quadratic.
  Interval Of(const ast::Expression* expression, int depth = 12) const;
  // Of the value in a place.
  Interval OfContents(const ast::Expression* place) const;

  // Whether an index into a runtime-sized array is known to be in range.
  bool IsBelowLength(const ast::Index& access) const;

  // Whether the operation needs no guard against its divisor, its shift count or signed overflow.
  static bool IsSafe(ast::Op op, const ast::Type* type, Interval left, Interval right);

 private:
  // Each level may double the work, and the facts that a comparison adds.
  static constexpr int kLengthDepth = 3;

  struct Local {
    Interval range;
    Interval initial;     // Of a `var`.
    bool stable = false;  // It does not change from here to the end of the scope, so `range` holds.
    bool declared = false;  // It is tracked, and the walk has passed its declaration.
  };
  // A counter whose update moves it one way.
  struct Count {
    // Whether `test` is of the counter, which moves towards failing it.
    bool Approaches(const Comparison& test) const;

    const ast::Variable* counter;
    ast::Op op;
    Interval step;
    bool rises;
  };
  struct Undo {
    uint32_t id;
    Local before;
  };

  const Local* StableLocal(const ast::Variable* variable) const;
  void Change(const ast::Variable& variable, Interval range);
  void Narrow(const Comparison& comparison);
  Interval OfInput(const ast::Expression* input, uint32_t component) const;
  Interval OfCall(const ast::Call& call, int depth) const;
  std::optional<Count> CountOf(const Update& update) const;
  bool Ends(const Count& count, const ast::Loop& loop);
  bool Ends(const Count& count, const Comparison& test, bool tested_first);
  static bool CountsToFixedLimit(const Count& count, const ast::Loop& loop);

  // length_bounds.cc
  void ForEachLengthBound(const ast::Expression* value, int depth,
                          absl::FunctionRef<void(LengthBound)> visit) const;
  // Notes that `subject` is at most `limit`, or if `strict` is less.
  void BoundByLengths(LocalScalar subject, const ast::Expression* limit, bool strict);

  const Lowered& lowered_;
  const Overrides& overrides_;
  bool enabled_;
  bool in_entry_point_ = false;
  Vector<Local> locals_;  // By `Variable::id`.
  Vector<Undo> undo_;
  LengthBounds lengths_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CLONE_RANGE_ANALYSIS_H_
