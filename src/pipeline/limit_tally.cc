// SPDX-License-Identifier: Apache-2.0

#include "src/pipeline/limit_tally.h"

#include <algorithm>
#include <string>

namespace umber::pipeline {
namespace {

struct LimitDefaults {
  std::string_view name;
  uint64_t core;
  uint64_t compatibility;
};

constexpr LimitDefaults kLimits[] = {
#define LIMIT(Name, core, compatibility) {"max" #Name, core, compatibility},
#include "src/pipeline/limits.def"
};

// These say nothing about pipelines.
constexpr std::string_view kAlignmentLimits[] = {"minUniformBufferOffsetAlignment",
                                                 "minStorageBufferOffsetAlignment"};

// WebGPU checks these when a buffer is made or bound, and not when the pipeline is made.
bool IsCheckedLater(LimitId limit) {
  return limit == LimitId::kUniformBufferBindingSize ||
         limit == LimitId::kStorageBufferBindingSize || limit == LimitId::kBufferSize;
}

// Outside compatibility mode, to raise the limit for every stage raises these too.
bool IsForOneStage(LimitId limit) {
  using enum LimitId;
  return limit == kStorageBuffersInVertexStage || limit == kStorageBuffersInFragmentStage ||
         limit == kStorageTexturesInVertexStage || limit == kStorageTexturesInFragmentStage;
}

}  // namespace

LimitTally::LimitTally(const DeviceLimits* device, Findings& findings)
    : device_(device), findings_(findings) {
  for (const LimitDefaults& limit : kLimits) {
    rows_.push_back({is_compatibility() ? limit.compatibility : limit.core});
  }
  if (device == nullptr) return;
  for (const Limit& limit : device->limits) {
    const auto* known = std::ranges::find(kLimits, limit.name, &LimitDefaults::name);
    if (known != std::end(kLimits)) {
      rows_[static_cast<size_t>(known - kLimits)].given = limit.value;
    } else if (std::ranges::count(kAlignmentLimits, limit.name) == 0) {
      findings.Add(Severity::kWarning, {}, "unknown-limit", "'{}' is not a limit that Umber knows",
                   limit.name);
    }
  }
  using enum LimitId;
  Tie(kStorageBuffersPerShaderStage, kStorageBuffersInVertexStage, kStorageBuffersInFragmentStage);
  Tie(kStorageTexturesPerShaderStage, kStorageTexturesInVertexStage,
      kStorageTexturesInFragmentStage);
}

// Fills in the limits that are not given as WebGPU does when it makes a device.
void LimitTally::Tie(LimitId per_stage, LimitId vertex, LimitId fragment) {
  Row& general = RowOf(per_stage);
  if (!general.given) {
    general.given = std::max({general.usual, RowOf(vertex).allowed(), RowOf(fragment).allowed()});
  }
  for (const LimitId limit : {vertex, fragment}) {
    if (!is_compatibility() && !RowOf(limit).given) RowOf(limit).given = general.given;
  }
}

void LimitTally::Need(LimitId limit, uint64_t value, Place place, std::string_view what) {
  Row& row = RowOf(limit);
  row.needed = std::max(row.needed, value);
  if (device_ == nullptr || value <= row.allowed()) return;
  // A place in the WGSL is better than an entry of the layout that no shader uses.
  if (row.what.empty() || row.place.module == nullptr) {
    row.what = what;
    row.place = place;
  }
}

std::vector<Limit> LimitTally::Finish() {
  std::vector<Limit> required;
  const Row* per_stage = nullptr;  // Its row comes just before those for one stage.
  for (size_t i = 0; i < rows_.size(); ++i) {
    const Row& row = rows_[i];
    const auto limit = static_cast<LimitId>(i);
    if (!IsForOneStage(limit)) per_stage = &row;
    if (row.needed > row.usual && (is_compatibility() || !IsForOneStage(limit))) {
      required.push_back({std::string(kLimits[i].name), row.needed});
    }
    if (row.what.empty() || (IsForOneStage(limit) && !per_stage->what.empty())) continue;
    findings_.Add(IsCheckedLater(limit) ? Severity::kWarning : Severity::kError, row.place,
                  "pipeline-limit", "{} need a {} of {}, and the device's is {}", row.what,
                  kLimits[i].name, row.needed, row.allowed());
  }
  return required;
}

}  // namespace umber::pipeline
