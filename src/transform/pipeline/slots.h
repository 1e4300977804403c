// SPDX-License-Identifier: Apache-2.0
//
// Gives each resource its slot in the generated code.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_SLOTS_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_SLOTS_H_

#include "src/transform/context.h"

namespace umber::transform {

// Also puts `Lowered::resources` in the order of their WGSL binding points.
void AssignSlots(Context& context);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_SLOTS_H_
