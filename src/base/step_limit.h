// SPDX-License-Identifier: Apache-2.0
//
// Bounds work whose time is a product, such as variables times calls or uses times depth. It takes
// little memory, so the memory budget does not stop it.
#ifndef UMBER_SRC_BASE_STEP_LIMIT_H_
#define UMBER_SRC_BASE_STEP_LIMIT_H_

#include <cstdint>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber {

class StepLimit {
 public:
  // A step is about the time to visit a node of a graph, or eight items of an array.
  static constexpr uint64_t kSteps = uint64_t{1} << 26;

  // `work` is the subject of the error's sentence.
  StepLimit(Arena& arena, Diagnostics& diagnostics, const char* work = "checking this module")
      : arena_(arena), diagnostics_(diagnostics), work_(work) {}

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
    diagnostics_.Error(kNowhere, "analysis-limit", "{} takes more than {} steps, the limit", work_,
                       kSteps);
    arena_.Abandon(Failure::kReported);
  }

  Arena& arena_;
  Diagnostics& diagnostics_;
  const char* work_;
  uint64_t spent_ = 0;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_STEP_LIMIT_H_
