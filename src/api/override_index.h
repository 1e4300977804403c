// SPDX-License-Identifier: Apache-2.0
//
// Sets many values in a list of overrides, with no search of the list for each.
#ifndef UMBER_SRC_API_OVERRIDE_INDEX_H_
#define UMBER_SRC_API_OVERRIDE_INDEX_H_

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "umber/options.h"

namespace umber {

// Serves one list, which may grow between calls but not otherwise change its keys.
class OverrideIndex {
 public:
  // If memory runs out, the list is as it was.
  [[gnu::noinline]] void Set(std::vector<OverrideValue>& list, const OverrideValue& value) {
    for (; indexed_ < list.size(); ++indexed_) places_[list[indexed_].key] = indexed_;
    if (const auto old = places_.find(value.key); old != places_.end()) {
      list[old->second].value = value.value;
    } else {
      list.push_back(value);
    }
  }

 private:
  std::map<std::string, size_t> places_;
  size_t indexed_ = 0;
};

}  // namespace umber

#endif  // UMBER_SRC_API_OVERRIDE_INDEX_H_
