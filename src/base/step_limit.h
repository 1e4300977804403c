// SPDX-License-Identifier: Apache-2.0
//
// How an analysis under `Arena::Run` spends the work budget of its call.
#ifndef UMBER_SRC_BASE_STEP_LIMIT_H_
#define UMBER_SRC_BASE_STEP_LIMIT_H_

#include <cstdint>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber {

class StepLimit {
 public:
  // `work` ends the error's sentence.
  StepLimit(Arena& arena, Diagnostics& diagnostics, const char* work = "checking this module")
      : arena_(arena), diagnostics_(diagnostics), work_(work) {}

  // Past the limit, reports it and leaves the arena's `Run`.
  void Spend(uint64_t steps) {
    if (!arena_.work().Spend(steps)) [[unlikely]] {
      GiveUp();
    }
  }
  // For a pass over an array.
  void SpendOnItems(uint64_t items) { Spend(items / 8); }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] void GiveUp() {
    diagnostics_.Error(kNowhere, "analysis-limit", "the work limit of {} steps is passed while {}",
                       arena_.work().limit, work_);
    arena_.Abandon(Failure::kReported);
  }

  Arena& arena_;
  Diagnostics& diagnostics_;
  const char* work_;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_STEP_LIMIT_H_
