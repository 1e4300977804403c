// SPDX-License-Identifier: Apache-2.0
//
// Bounds the analyses whose time is a product, such as variables times calls or variables times
// depth. They reuse their memory, so the memory budget does not stop them.
#ifndef UMBER_SRC_RESOLVER_STEP_LIMIT_H_
#define UMBER_SRC_RESOLVER_STEP_LIMIT_H_

#include <cstdint>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber::resolver {

class StepLimit {
 public:
  // A step is about the time to visit a node of a graph, or eight items of an array.
  static constexpr uint64_t kSteps = uint64_t{1} << 26;

  StepLimit(Arena& arena, Diagnostics& diagnostics) : arena_(arena), diagnostics_(diagnostics) {}

  // Past the limit, reports it and leaves the arena's `Run`.
  void Spend(uint64_t steps) {
    spent_ += steps;
    if (spent_ > kSteps) [[unlikely]] {
      GiveUp();
    }
  }
  void SpendOnItems(uint64_t items) { Spend(items / 8); }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] void GiveUp() {
    diagnostics_.Error(kNowhere, "analysis-limit",
                       "checking this module takes more than {} steps, the limit", kSteps);
    arena_.Abandon(Failure::kReported);
  }

  Arena& arena_;
  Diagnostics& diagnostics_;
  uint64_t spent_ = 0;
};

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_STEP_LIMIT_H_
