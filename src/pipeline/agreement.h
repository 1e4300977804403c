// SPDX-License-Identifier: Apache-2.0
//
// The options under which the stages of a pipeline agree. What the caller has chosen is kept.
#ifndef UMBER_SRC_PIPELINE_AGREEMENT_H_
#define UMBER_SRC_PIPELINE_AGREEMENT_H_

#include <span>

#include "src/pipeline/findings.h"
#include "src/pipeline/shader.h"
#include "umber/generate.h"
#include "umber/layout.h"

namespace umber::pipeline {

// Gives a slot to each entry of the layout, and to the immediate block. They depend on the layout
// and not on the code, so pipelines that share a layout share them too.
// `buffers_are_given` says whether the caller chose the layout's vertex buffers.
void PlanSlots(Shaders shaders, const PipelineLayout& layout, bool buffers_are_given,
               Options& options, Findings& findings);

// A stage, and its code as first generated.
struct Draft {
  Options options;
  Output output;
  bool is_stale = false;  // Its options have changed since.
};

// Only the generated code tells what these two need to know.
void AgreeOnImmediates(const PipelineLayout& layout, std::span<Draft> drafts, Findings& findings);
void AgreeOnTextureUnits(Shaders shaders, const PipelineLayout& layout, std::span<Draft> drafts);

// Each stage that has the immediate block lists all of its hidden values, so that a host can fill
// the block from either list.
void ShareHiddenValues(std::span<Output> stages);

// Where one stage loads a texture through the unit that the other samples it with, both must name
// the sampler, or the host would bind two there.
void NameSharedSamplers(std::span<Output> stages);

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_AGREEMENT_H_
