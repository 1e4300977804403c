// SPDX-License-Identifier: Apache-2.0
//
// One immediate block for all stages: the layout's immediate data, the hidden values that the
// caller has placed, and then those that the target needs.

#include <algorithm>
#include <map>
#include <utility>

#include "src/pipeline/agreement.h"
#include "src/transform/slot_kinds.h"

namespace umber::pipeline {
namespace {

using HiddenKey = std::pair<HiddenKind, BindingPoint>;

HiddenKey KeyOfHidden(const HiddenValue& value) {
  return {value.kind, transform::IsPerResource(value.kind) ? value.resource : BindingPoint{}};
}

}  // namespace

void AgreeOnImmediates(const PipelineLayout& layout, std::span<Draft> drafts) {
  const Options& options = drafts.front().options;
  uint64_t end =
      layout.immediate_size != 0 ? uint64_t{options.immediate_offset} + layout.immediate_size : 0;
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
  for (Draft& draft : drafts) {
    size = std::max(size, draft.output.immediate_size);
    for (HiddenValue value : draft.output.hidden_values) {
      const auto [known, is_new] = offsets.try_emplace(KeyOfHidden(value), clamped());
      if (is_new) end += transform::SizeOf(value.kind);
      draft.is_stale |= std::exchange(value.offset, known->second) != known->second;
      draft.options.hidden_values.push_back(value);
    }
  }
  size = std::max(size, clamped());
  for (Draft& draft : drafts) {
    draft.options.immediate_size = size;
    draft.is_stale |= draft.output.immediate_size != 0 && draft.output.immediate_size < size;
  }
}

}  // namespace umber::pipeline
