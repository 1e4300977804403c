// SPDX-License-Identifier: Apache-2.0
//
// One immediate block for all stages: the layout's immediate data, the hidden values that the
// caller has placed, and then those that the target needs.

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "src/pipeline/agreement.h"
#include "src/transform/slot_kinds.h"

namespace umber::pipeline {
namespace {

using HiddenKey = std::pair<HiddenKind, BindingPoint>;

HiddenKey KeyOfHidden(const HiddenValue& value) {
  return {value.kind, transform::IsPerResource(value.kind) ? value.resource : BindingPoint{}};
}

// Each stage has checked only what it reads itself.
void CheckApart(const std::map<HiddenKey, uint32_t>& offsets, uint64_t user_begin,
                uint64_t user_end, Findings& findings) {
  std::vector<std::pair<uint64_t, uint64_t>> ranges;
  if (user_begin != user_end) ranges.emplace_back(user_begin, user_end);
  for (const auto& [key, offset] : offsets)
    ranges.emplace_back(offset, uint64_t{offset} + transform::SizeOf(key.first));
  std::ranges::sort(ranges);
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (ranges[i].first >= ranges[i - 1].second) continue;
    findings.Error(
        {}, "invalid-option",
        "the stages share one immediate block, in which the values at offsets {} and {} overlap",
        ranges[i - 1].first, ranges[i].first);
  }
}

}  // namespace

void AgreeOnImmediates(const PipelineLayout& layout, std::span<Draft> drafts, Findings& findings) {
  const Options& options = drafts.front().options;
  const uint64_t user_end = uint64_t{options.immediate_offset} + layout.immediate_size;
  uint64_t end = layout.immediate_size != 0 ? user_end : 0;
  std::map<HiddenKey, uint32_t> offsets;
  for (const HiddenValue& value : options.hidden_values) {
    offsets.try_emplace(KeyOfHidden(value), value.offset);
    end = std::max(end, uint64_t{value.offset} + transform::SizeOf(value.kind));
  }
  // A block that is too large is refused when the stage is generated again.
  const auto clamped = [&] {
    return static_cast<uint32_t>(std::min<uint64_t>(end, INT32_MAX - 3));
  };

  uint32_t size = 0;
  std::map<HiddenKey, uint32_t> placed;  // Those that a stage reads.
  for (Draft& draft : drafts) {
    size = std::max(size, draft.output.immediate_size);
    for (HiddenValue value : draft.output.hidden_values) {
      const auto [known, is_new] = offsets.try_emplace(KeyOfHidden(value), clamped());
      if (is_new) end += transform::SizeOf(value.kind);
      draft.is_stale |= std::exchange(value.offset, known->second) != known->second;
      draft.options.hidden_values.push_back(value);
      placed.insert(*known);
    }
  }
  size = std::max(size, clamped());
  CheckApart(placed, options.immediate_offset, user_end, findings);
  for (Draft& draft : drafts) {
    draft.options.immediate_size = size;
    draft.is_stale |= draft.output.immediate_size != 0 && draft.output.immediate_size < size;
  }
}

void ShareHiddenValues(std::span<Output> stages) {
  std::map<HiddenKey, HiddenValue> all;
  for (const Output& stage : stages) {
    for (const HiddenValue& value : stage.hidden_values) all.try_emplace(KeyOfHidden(value), value);
  }
  for (Output& stage : stages) {
    if (stage.immediate_size == 0) continue;
    stage.hidden_values.clear();
    for (const auto& [key, value] : all) stage.hidden_values.push_back(value);
    std::ranges::sort(stage.hidden_values, {}, &HiddenValue::offset);
  }
}

}  // namespace umber::pipeline
