// SPDX-License-Identifier: Apache-2.0
//
// The slots of `SlotModel::kLinked`, which the stages of a GL program share.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_LINKED_SLOTS_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_LINKED_SLOTS_H_

#include "src/transform/context.h"

namespace umber::transform {

// Numbers the uniform buffers, the storage buffers and the storage textures, each from zero. Stages
// that are linked must agree, so they count all of the module's, whoever uses them.
void AssignLinkedSlots(Context& context);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_LINKED_SLOTS_H_
