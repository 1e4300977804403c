// SPDX-License-Identifier: Apache-2.0
//
// The features that the caller of a link has set, and which of them its conditions test.
#ifndef UMBER_SRC_LINK_FEATURES_H_
#define UMBER_SRC_LINK_FEATURES_H_

#include <span>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/map.h"
#include "src/base/text_key.h"
#include "src/base/vector.h"
#include "umber/project.h"

namespace umber::link {

class Features {
 public:
  Features(std::span<const Feature> features, Arena& arena);

  // Whether it is on. One that the caller has not set is off.
  bool Test(std::string_view name);
  // Warns of each that was never tested.
  void ReportUntested(Diagnostics& diagnostics) const;

 private:
  struct State {
    bool is_on;
    bool is_tested;
  };

  std::span<const Feature> features_;
  Map<TextKey, State> states_;
  Vector<std::string_view> tested_;  // Those that are tested but not set, for suggestions.
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_FEATURES_H_
