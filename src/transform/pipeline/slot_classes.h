// SPDX-License-Identifier: Apache-2.0
//
// Which resources compete for the same slots.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_SLOT_CLASSES_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_SLOT_CLASSES_H_

#include <cstdint>

#include "src/transform/context.h"

namespace umber::transform {

// Resources of one class are numbered together in a flat model.
enum class SlotClass : uint8_t { kBuffer, kTexture, kSampler, kWritable, kCount };

inline SlotClass ClassOf(const Resource& resource, SlotModel model) {
  if (model == SlotModel::kRegisters) {
    if (resource.kind == SlotKind::kReadOnlyStorageBuffer ||
        resource.kind == SlotKind::kVertexBuffer) {
      return SlotClass::kTexture;
    }
    if (resource.kind == SlotKind::kStorageBuffer || resource.kind == SlotKind::kStorageTexture) {
      return SlotClass::kWritable;
    }
  }
  const Type* type = ResourceOf(resource.variable->type);
  if (type->IsSampler()) return SlotClass::kSampler;
  return type->Is(TypeKind::kTexture) ? SlotClass::kTexture : SlotClass::kBuffer;
}

// Reports resources that the caller's choices have put in one slot.
void CheckSlotsDiffer(Context& context);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_SLOT_CLASSES_H_
