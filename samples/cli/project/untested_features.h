// SPDX-License-Identifier: Apache-2.0
//
// Where many links are given the same features, only one that none of them tests is worth a
// warning.
#ifndef SAMPLES_CLI_PROJECT_UNTESTED_FEATURES_H_
#define SAMPLES_CLI_PROJECT_UNTESTED_FEATURES_H_

#include <algorithm>
#include <optional>
#include <vector>

#include "umber/diagnostic.h"

namespace umber::cli {

class UntestedFeatures {
 public:
  // Takes such warnings out of one link's diagnostics.
  void TakeFrom(std::vector<Diagnostic>& diagnostics) {
    const auto is_untested = [](const Diagnostic& each) { return each.code == "unused-feature"; };
    if (!common_) common_ = diagnostics;
    std::erase_if(*common_, [&](const Diagnostic& known) {
      return !is_untested(known) ||
             std::ranges::count(diagnostics, known.message, &Diagnostic::message) == 0;
    });
    std::erase_if(diagnostics, is_untested);
  }

  void AddTo(std::vector<Diagnostic>& diagnostics) const {
    if (common_) diagnostics.insert(diagnostics.end(), common_->begin(), common_->end());
  }

 private:
  std::optional<std::vector<Diagnostic>> common_;  // Those that every link so far has given.
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_UNTESTED_FEATURES_H_
