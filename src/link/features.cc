// SPDX-License-Identifier: Apache-2.0

#include "src/link/features.h"

#include <cstddef>
#include <utility>

#include "src/base/limits.h"
#include "src/base/spelling.h"

namespace umber::link {

Features::Features(std::span<const Feature> features, Arena& arena)
    : features_(features), states_(arena), tested_(arena) {
  for (const Feature& feature : features) states_[{feature.name}].is_on = feature.on;
}

bool Features::Test(std::string_view name) {
  const size_t known = states_.size();
  State& state = states_[{name}];
  if (states_.size() != known) tested_.Push(name);
  state.is_tested = true;
  return state.is_on;
}

void Features::ReportUntested(Diagnostics& diagnostics) const {
  size_t count = 0;
  for (const Feature& feature : features_) {
    if (std::exchange(states_.Find({feature.name})->is_tested, true)) continue;
    Report report = diagnostics.Add(Severity::kWarning, kNowhere, "unused-feature",
                                    "the feature '{}' is set, but never tested",
                                    std::string_view(feature.name));
    if (++count > limits::kDiagnostics) continue;
    Speller speller(feature.name);
    for (const std::string_view name : tested_) speller.Consider(name);
    if (!speller.best().empty()) report.Note(kNowhere, "did you mean '{}'?", speller.best());
  }
}

}  // namespace umber::link
