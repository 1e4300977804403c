// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only HLSL needs. Each adds itself to the end of the chain.
#ifndef UMBER_SRC_WRITER_HLSL_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_HLSL_TRANSFORMS_TRANSFORMS_H_

#include <string_view>

#include "src/transform/context.h"

namespace umber::writer::hlsl {

void AddSystemValues(transform::Context& context);
void AddOutParameters(transform::Context& context);
void AddEmulatedArithmetic(transform::Context& context);

// For FXC alone.
void AddClampLimits(transform::Context& context);
void AddFxcRefusals(transform::Context& context);
void AddStoreFences(transform::Context& context);
void AddLaneStores(transform::Context& context);

// The intrinsic that `AddStoreFences` calls. The printer defines it.
inline constexpr std::string_view kStoreFence = "umber_fence";

}  // namespace umber::writer::hlsl

#endif  // UMBER_SRC_WRITER_HLSL_TRANSFORMS_TRANSFORMS_H_
