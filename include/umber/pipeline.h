// SPDX-License-Identifier: Apache-2.0
//
// Code for all the stages of a pipeline, made to fit each other. This is in the part `pipeline`.
#ifndef UMBER_PIPELINE_H_
#define UMBER_PIPELINE_H_

#include <span>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/generate.h"
#include "umber/layout.h"
#include "umber/options.h"

namespace umber {

struct PipelineOutput {
  bool ok = false;  // If false, the rest is empty but for `diagnostics`.
  std::vector<Diagnostic> diagnostics;

  std::vector<Output> stages;  // In the order in which they were given.
  PipelineLayout layout;
};

// `stages` is a compute stage, a vertex stage, or a vertex and then a fragment stage. They are
// checked by WebGPU's rules. Their slots, hidden values and immediate blocks agree, and what the
// fragment stage does not read is neither passed nor computed: see docs/pipelines.md.
//
// `options` hold for every stage, and the slots and offsets that they choose are kept. Each of
// their `overrides` goes to the stages that declare it and give it no value of their own. Their
// `entry_point` and `dropped_vertex_outputs` are not read.
UMBER_API PipelineOutput GeneratePipeline(std::span<const PipelineStage> stages,
                                          const Options& options = {},
                                          const LayoutOptions& layout_options = {});

}  // namespace umber

#endif  // UMBER_PIPELINE_H_
