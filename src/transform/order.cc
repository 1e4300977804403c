// SPDX-License-Identifier: Apache-2.0

#include "src/transform/order.h"

namespace umber::transform {

void BuildChain(Context& context, AddTargetTransforms add_target_transforms) {
  const auto end_phase = [&](Phase phase) {
    if (add_target_transforms != nullptr) add_target_transforms(context, phase);
  };

  // First, so that only the author's accesses are checked.
  AddIndexClamps(context);
  AddTexelClamps(context);
  end_phase(Phase::kRobustness);

  AddWorkgroupZeroing(context);
  AddVertexPulling(context);
  AddStageInputs(context);
  AddStageOutputs(context);
  end_phase(Phase::kEntryPoint);
  AddInterfaceVariables(context);

  AddLoopBounds(context);
  AddHelperInvocations(context);
  end_phase(Phase::kControlFlow);

  AddExternalTextures(context);
  AddSamplingClamps(context);
  AddBgraStorage(context);
  end_phase(Phase::kTextures);

  AddUniformLoads(context);
  AddReferenceArguments(context);
  AddImmediateIndexing(context);
  AddAggregateAccess(context);
  AddWordAccess(context);
  AddBufferSizes(context);
  end_phase(Phase::kMemory);

  AddBuiltinExpansions(context);
  AddIntegerGuards(context);
  AddSignedWrapping(context);
  AddValueIndexing(context);
  end_phase(Phase::kArithmetic);
}

}  // namespace umber::transform
