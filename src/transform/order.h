// SPDX-License-Identifier: Apache-2.0
//
// The transforms that targets share, and their one order.
#ifndef UMBER_SRC_TRANSFORM_ORDER_H_
#define UMBER_SRC_TRANSFORM_ORDER_H_

#include "src/transform/context.h"
#include "src/transform/transform.h"

namespace umber::transform {

void BuildChain(Context& context, AddTargetTransforms add_target_transforms);

// Each adds its transform to the chain, if the options, the target and the shader call for it.
void AddIndexClamps(Context& context);
void AddTexelClamps(Context& context);

void AddWorkgroupZeroing(Context& context);
void AddVertexPulling(Context& context);
void AddStageInputs(Context& context);
void AddStageOutputs(Context& context);
void AddInterfaceVariables(Context& context);

void AddLoopBounds(Context& context);
void AddHelperInvocations(Context& context);

void AddExternalTextures(Context& context);
void AddSamplingClamps(Context& context);
void AddBgraStorage(Context& context);

void AddUniformLoads(Context& context);
void AddReferenceArguments(Context& context);
void AddImmediateIndexing(Context& context);
void AddAggregateAccess(Context& context);
void AddWordAccess(Context& context);
void AddBufferSizes(Context& context);

void AddBuiltinExpansions(Context& context);
void AddIntegerGuards(Context& context);
void AddSignedWrapping(Context& context);
void AddValueIndexing(Context& context);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ORDER_H_
