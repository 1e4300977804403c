// SPDX-License-Identifier: Apache-2.0
#ifndef UMBER_SRC_BASE_SORT_UNIQUE_H_
#define UMBER_SRC_BASE_SORT_UNIQUE_H_

#include <algorithm>
#include <vector>

namespace umber {

template <typename T>
void SortUnique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_SORT_UNIQUE_H_
