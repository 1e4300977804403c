// SPDX-License-Identifier: Apache-2.0
//
// WebGPU's limits, and how much of each a pipeline needs.
#ifndef UMBER_SRC_PIPELINE_LIMIT_TALLY_H_
#define UMBER_SRC_PIPELINE_LIMIT_TALLY_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "src/pipeline/findings.h"
#include "umber/layout.h"

namespace umber::pipeline {

enum class LimitId : uint8_t {
#define LIMIT(Name, core, compatibility) k##Name,
#include "src/pipeline/limits.def"
};

class LimitTally {
 public:
  // With no device, nothing is refused.
  LimitTally(const DeviceLimits* device, Findings& findings);

  // `what` is a literal that can be the subject of "need", such as "the vertex stage's outputs".
  void Need(LimitId limit, uint64_t value, Place place, std::string_view what);

  // Reports each limit that is passed, at the first place that passes it. Returns those that must
  // be above their defaults.
  std::vector<Limit> Finish();

  bool is_compatibility() const { return device_ != nullptr && device_->compatibility; }

 private:
  struct Row {
    uint64_t usual = 0;  // The default.
    std::optional<uint64_t> given = {};
    uint64_t needed = 0;
    Place place = {};
    std::string_view what = {};  // Empty until the limit is passed.

    uint64_t allowed() const { return given.value_or(usual); }
  };

  Row& RowOf(LimitId limit) { return rows_[static_cast<size_t>(limit)]; }
  void Tie(LimitId per_stage, LimitId vertex, LimitId fragment);

  const DeviceLimits* device_;
  Findings& findings_;
  std::vector<Row> rows_;
};

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_LIMIT_TALLY_H_
