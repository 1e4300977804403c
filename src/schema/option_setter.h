// SPDX-License-Identifier: Apache-2.0
//
// `SetOption` for callers that set many options in a row.
#ifndef UMBER_SRC_SCHEMA_OPTION_SETTER_H_
#define UMBER_SRC_SCHEMA_OPTION_SETTER_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "umber/options.h"

namespace umber {

// Finds the keys of one list of overrides, so that setting many values is not quadratic.
class OverrideIndex {
 public:
  // If memory runs out, the list is as it was.
  void Set(std::vector<OverrideValue>& list, const OverrideValue& value);

 private:
  std::map<std::string, size_t> places_;
  size_t indexed_ = 0;
  bool used_ = false;
};

// As `SetOption`, with no guard against a lack of memory. `index` goes with `options`.
std::optional<std::string> SetByPath(Options& options, std::string_view path,
                                     std::string_view value, OverrideIndex& index);

// The items between commas. A last comma starts no item.
std::vector<std::string> SplitList(std::string_view text);

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_OPTION_SETTER_H_
