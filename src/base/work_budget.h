// SPDX-License-Identifier: Apache-2.0
//
// Bounds the work of one public call. Work whose time is a product, such as variables times calls,
// can take little memory, so the memory budget does not stop it.
#ifndef UMBER_SRC_BASE_WORK_BUDGET_H_
#define UMBER_SRC_BASE_WORK_BUDGET_H_

#include <cstdint>

#include "src/base/limits.h"

namespace umber {

// A step is about the time to visit a node of a graph. The count is the same on every run.
struct WorkBudget {
  // Returns whether the work may go on.
  bool Spend(uint64_t steps) {
    spent += steps;
    return ok();
  }
  bool ok() const { return spent <= limit; }

  uint64_t limit = limits::kWorkSteps;
  uint64_t spent = 0;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_WORK_BUDGET_H_
