// SPDX-License-Identifier: Apache-2.0
//
// The part of range analysis whose bounds are not constants: which integers are below the length of
// which runtime-sized array.
//
//   let n = arrayLength(&a);   n <= length of a
//   if id.x >= n { return; }   id.x < length of a, so `a[id.x]` needs no clamp
//
// A fact is about numbers and not about bits: a negative index is below every length. It stays true
// because a buffer's length is fixed for a dispatch, and because its subject does not change for as
// long as the fact is kept, which is the caller's to see to.
#ifndef UMBER_SRC_TRANSFORM_CLONE_LENGTH_BOUNDS_H_
#define UMBER_SRC_TRANSFORM_CLONE_LENGTH_BOUNDS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/base/arena.h"
#include "src/base/vector.h"

namespace umber::transform {

// A scalar in a local: all of it, a member, or a component of either.
struct LocalScalar {
  static constexpr uint32_t kWhole = UINT32_MAX;
  // The one that `expression` reads. It has no `variable` if there is none.
  static LocalScalar ReadBy(const ast::Expression* expression);
  bool operator==(const LocalScalar&) const = default;

  const ast::Variable* variable = nullptr;
  uint32_t member = kWhole;
  uint32_t component = kWhole;
};

// What names the runtime-sized array that a place or a pointer is, or null. It is a module variable
// or a pointer, neither of which can come to mean another array.
const ast::Variable* RuntimeArrayOf(const ast::Expression* array);

struct LengthBound {
  const ast::Variable* array;
  bool strict;  // Less than the length, and not just at most it.
};

class LengthBounds {
 public:
  explicit LengthBounds(Arena& arena) : facts_(arena) {}

  bool empty() const { return facts_.empty(); }

  // The fact lasts until `Forget` is called with `mark` or an earlier one.
  void Add(LocalScalar subject, LengthBound bound, size_t mark) {
    facts_.Push({subject, bound, mark});
  }
  void Forget(size_t mark) {
    while (!facts_.empty() && facts_.back().mark >= mark) facts_.Pop();
  }

  // Calls `visit` with the bounds on `subject`, which may add facts. Only the latest are searched,
  // so that the time stays linear.
  template <typename Visit>
  void ForEach(LocalScalar subject, Visit visit) const {
    constexpr size_t kSearched = 16;
    for (const Fact& fact : facts_.list().last(std::min(facts_.size(), kSearched))) {
      if (fact.subject == subject) visit(fact.bound);
    }
  }

 private:
  struct Fact {
    LocalScalar subject;
    LengthBound bound;
    size_t mark;
  };

  Vector<Fact> facts_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CLONE_LENGTH_BOUNDS_H_
