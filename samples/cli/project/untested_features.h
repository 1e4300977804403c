// SPDX-License-Identifier: Apache-2.0
//
// Where many links are given the same features, only one that none of them tests is worth a
// warning.
#ifndef SAMPLES_CLI_PROJECT_UNTESTED_FEATURES_H_
#define SAMPLES_CLI_PROJECT_UNTESTED_FEATURES_H_

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "umber/diagnostic.h"

namespace umber::cli {

class UntestedFeatures {
 public:
  // Takes such warnings out of one link's diagnostics.
  void TakeFrom(std::vector<Diagnostic>& diagnostics) {
    const auto is_other = [](const Diagnostic& each) { return each.code != "unused-feature"; };
    const auto first = std::stable_partition(diagnostics.begin(), diagnostics.end(), is_other);
    if (!common_) common_.emplace(first, diagnostics.end());
    std::erase_if(*common_, [&](const Diagnostic& known) {
      return std::none_of(first, diagnostics.end(),
                          [&](const Diagnostic& each) { return each.message == known.message; });
    });
    diagnostics.erase(first, diagnostics.end());
  }

  void AddTo(std::vector<Diagnostic>& diagnostics) const {
    if (common_) diagnostics.insert(diagnostics.end(), common_->begin(), common_->end());
  }

 private:
  std::optional<std::vector<Diagnostic>> common_;  // Those that every link so far has given.
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_UNTESTED_FEATURES_H_
