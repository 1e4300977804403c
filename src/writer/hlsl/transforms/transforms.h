// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only HLSL needs. backend.cc places them in the order.
#ifndef UMBER_SRC_WRITER_HLSL_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_HLSL_TRANSFORMS_TRANSFORMS_H_

#include "src/transform/order.h"

namespace umber::writer::hlsl {

transform::AddTransform AddSystemValues, AddWorkgroupWords, AddOutParameters, AddNativeTypes,
    AddEmulatedArithmetic, AddConstructors;

// For DXC alone.
transform::AddTransform AddOpaqueFloats, AddOpaqueCounts;

// For FXC alone.
transform::AddTransform AddKeptGuards, AddFxcRefusals, AddStoreFences, AddUniformAtomics,
    AddFxcArithmetic, AddLaneStores, AddUnusedResults, AddSwitchesAsIfs, AddStructuredJumps,
    AddRacingStores, AddOpaqueConditions, AddDerivativeOperands, AddFxcLimits;

}  // namespace umber::writer::hlsl

#endif  // UMBER_SRC_WRITER_HLSL_TRANSFORMS_TRANSFORMS_H_
