// SPDX-License-Identifier: Apache-2.0

#include "src/pipeline/findings.h"

#include <algorithm>

namespace umber::pipeline {
namespace {

// Of each severity. To find a place's line takes a pass over its file.
constexpr size_t kMostFindings = 20;

std::vector<Diagnostic> Locate(Place place, absl::FunctionRef<void(Diagnostics&)> report) {
  Arena arena;
  const SourceMap no_sources(arena);
  return Collect(arena, place.module != nullptr ? place.module->sources : no_sources, report);
}

}  // namespace

void Findings::Append(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& added : diagnostics) {
    has_errors_ |= added.severity == Severity::kError;
    const auto is_same = [&](const Diagnostic& known) {
      return known.message == added.message && known.file == added.file &&
             known.range.start.offset == added.range.start.offset;
    };
    if (std::ranges::none_of(diagnostics_, is_same)) diagnostics_.push_back(added);
  }
}

Findings& Findings::Keep(Severity severity, Place place, Reporter report) {
  const size_t before = diagnostics_.size();
  if ((severity == Severity::kError ? errors_ : warnings_)++ < kMostFindings) {
    Append(Locate(place, report));
  }
  kept_last_ = diagnostics_.size() > before;
  return *this;
}

Findings& Findings::KeepNote(Place place, Reporter report) {
  if (!kept_last_) return *this;
  for (const Diagnostic& note : Locate(place, report)) {
    diagnostics_.back().notes.push_back({note.message, note.range, note.file, note.excerpt});
  }
  return *this;
}

}  // namespace umber::pipeline
