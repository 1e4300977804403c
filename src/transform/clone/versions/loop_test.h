// SPDX-License-Identifier: Apache-2.0
//
// A loop that range analysis cannot show to end needs a bound, which keeps a driver from unrolling
// it. If it is short, one test ahead of it chooses a copy that has neither that bound nor clamps.
//
//   for (; i < n; i += step) {         let last = n - 1;
//     sum += a[row + i];         =>    let index = row + last;
//   }                                  if (step - 1 < ~last) & (index >= row) & (index < length) {
//                                        for (; i < n; i += step) { sum += a[row + i]; }
//                                      } else { the loop, with its clamp and its bound }
//
// Why the first copy is safe, with all integers read as the u32 of their bits:
// - The test shows that the counter starts at 0 or more, that the step is at least 1, and that
//   `last + step` does not wrap. So the loop ends, and in its body the counter is at most `last`.
// - An index is made of the counter and of fixed values, by operations that cannot give less when
//   an operand grows. Wrapping only makes a result smaller. So the index is at most its ceiling:
//   the same operations on `last`, without wrapping.
// - The test shows that no part of the ceiling wraps, and that it is less than the array's length.
// - If the loop makes no iteration, either copy will do, so nothing above need hold.
//
// Only the accesses that every iteration makes are tested. One that the author has put under a
// condition may well have a ceiling out of range, and would send a correct shader the slow way.
// Clamps alone do not earn a loop its copy: docs/kernels.md has the reason.
#ifndef UMBER_SRC_TRANSFORM_CLONE_VERSIONS_LOOP_TEST_H_
#define UMBER_SRC_TRANSFORM_CLONE_VERSIONS_LOOP_TEST_H_

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "src/ast/declaration.h"
#include "src/ast/statement.h"
#include "src/base/vector.h"
#include "src/transform/clone/range_analysis.h"
#include "src/transform/clone/versions/short_loop.h"
#include "src/transform/context.h"

namespace umber::transform {

class LoopTest {
 public:
  using Cloning = absl::FunctionRef<const Expression*(const Expression*)>;

  LoopTest(Context& context, const RangeAnalysis& ranges);

  // Whether a loop that has been cloned with its guards qualifies. If so, the cloner makes the
  // other copy, and then calls `Emit`.
  bool Begin(const ast::Loop& loop);
  // Whether the test will cover the access, whose array is cloned as `array`.
  bool Covers(const ast::Index& access, const Expression* array) {
    return is_copying_ && AddAccess(access, array);
  }

  // Emits the test, ahead of the loop and after its initializer.
  const Expression* Emit(Cloning clone);

 private:
  // A u32 that is computed ahead of the loop. No two are the same.
  struct Term {
    // `kNone` for a number, `kLoad` for the counter's last value, and `kConvert` for `source`.
    Op op = Op::kNone;
    Term* left = nullptr;
    Term* right = nullptr;
    const Expression* source = nullptr;  // It is fixed.
    uint64_t most = 0;                   // The number. For the others, set with `value`.
    const Expression* value = nullptr;   // Once it is emitted.
    bool varies = false;                 // It depends on the counter.
  };
  // `term + offset`. The term may be null. Neighbors such as `a[i]` and `a[i + 1]` share it, so
  // that only the last needs a test.
  struct Ceiling {
    Term* term = nullptr;
    uint64_t offset = 0;
  };
  struct Access {
    const Expression* array;
    Ceiling ceiling;
  };

  // ceilings.cc
  bool AddAccess(const ast::Index& access, const Expression* array);
  std::optional<Ceiling> CeilingOf(const Expression* index);
  std::optional<Ceiling> CeilingOf(const ast::Binary& binary);
  Ceiling Exactly(const Expression* fixed);
  Term* TermOf(Ceiling ceiling);
  Term* Intern(Term term);

  // loop_test.cc
  void EmitLast(Cloning clone);
  Interval FirstOfCounter() const;
  const Term& Emit(Term& term, Cloning clone);
  Term Fixed(const Expression* source, Cloning clone);
  Term Number(uint64_t number) { return {.most = number, .value = b_.U32(number)}; }
  Term Less(const Term& left, const Term& right, uint64_t most);
  Term Apply(Op op, const Term& left, const Term& right);
  void Require(Op comparison, Pair operands);

  Context& context_;
  Builder& b_;
  const RangeAnalysis& ranges_;
  bool enabled_;

  uint32_t loops_read_ = 0;
  bool is_copying_ = false;
  ShortLoop body_;
  const ast::Binary* condition_ = nullptr;
  Update update_;
  bool declares_counter_ = false;
  uint32_t steps_ = 0;
  Term last_;
  Vector<Term*> terms_;
  Vector<Access> accesses_;
  const Expression* test_ = nullptr;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CLONE_VERSIONS_LOOP_TEST_H_
