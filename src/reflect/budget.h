// SPDX-License-Identifier: Apache-2.0
//
// What reflection spends of the work budget. Its lists can be far larger than the module: a chain
// of n functions that each name a variable reaches n * n / 2 of them in all.
#ifndef UMBER_SRC_REFLECT_BUDGET_H_
#define UMBER_SRC_REFLECT_BUDGET_H_

#include <cstdint>

#include "src/base/work_budget.h"

namespace umber::reflect {

// Its unit stands for about four bytes of the result as text, or the time to make them.
class Budget {
 public:
  // For a line of JSON that holds one index or flag, and for one of a descriptor map, less names.
  static constexpr uint64_t kListItem = 4;
  static constexpr uint64_t kMapLine = 24;
  // For a declaration, parameter, type or member, less its lists. An entry point counts as four.
  static constexpr uint64_t kObject = 64;
  // For each function and builtin use that an entry point reaches: these miss the cache.
  static constexpr uint64_t kVisit = 16;

  explicit Budget(WorkBudget& work) : work_(work) {}

  // Returns whether the work may go on.
  bool Spend(uint64_t units) { return work_.Spend(units * kStepsPerUnit); }
  bool ok() const { return work_.ok(); }

 private:
  static constexpr uint64_t kStepsPerUnit = 2;

  WorkBudget& work_;
};

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_BUDGET_H_
