// SPDX-License-Identifier: Apache-2.0
//
// Bounds the work of reflection. Its lists can be far larger than the module: a chain of n
// functions that each name a variable reaches n * n / 2 of them in all.
#ifndef UMBER_SRC_REFLECT_BUDGET_H_
#define UMBER_SRC_REFLECT_BUDGET_H_

#include <algorithm>
#include <cstdint>
#include <vector>

namespace umber::reflect {

// A step stands for about four bytes of the result as text, or the time to make them.
class Budget {
 public:
  static constexpr uint64_t kSteps = uint64_t{1} << 25;
  // For a line of JSON that holds one index or flag, and for one of a descriptor map, less names.
  static constexpr uint64_t kListItem = 4;
  static constexpr uint64_t kMapLine = 24;
  // For a declaration, parameter, type or member, less its lists. An entry point counts as four.
  static constexpr uint64_t kObject = 64;
  // For each function and builtin use that an entry point reaches: these miss the cache.
  static constexpr uint64_t kVisit = 16;

  // Returns whether the work may go on.
  bool Spend(uint64_t steps) {
    spent_ += steps;
    return ok();
  }
  bool ok() const { return spent_ <= kSteps; }

 private:
  uint64_t spent_ = 0;
};

template <typename T>
void SortUnique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_BUDGET_H_
