// SPDX-License-Identifier: Apache-2.0
//
// Classes of the public `SlotKind` and `HiddenKind`. Those can only grow at their end, so no code
// may lean on their order. These switches have no default: a new kind must be given its class.
#ifndef UMBER_SRC_TRANSFORM_SLOT_KINDS_H_
#define UMBER_SRC_TRANSFORM_SLOT_KINDS_H_

#include <cstdint>

#include "umber/generate.h"
#include "umber/options.h"

namespace umber::transform {

// Where the resource in a slot comes from.
enum class SlotOrigin : uint8_t {
  kBuffer,         // A uniform or storage buffer of the author's.
  kHandle,         // A texture or sampler of the author's, or an external texture's first plane.
  kExternalExtra,  // The second plane or the parameters of an external texture.
  kGenerated,      // Nothing that has a @binding.
};

constexpr SlotOrigin OriginOf(SlotKind kind) {
  switch (kind) {
    case SlotKind::kUniformBuffer:
    case SlotKind::kStorageBuffer:
    case SlotKind::kReadOnlyStorageBuffer: return SlotOrigin::kBuffer;
    case SlotKind::kTexture:
    case SlotKind::kStorageTexture:
    case SlotKind::kReadOnlyStorageTexture:
    case SlotKind::kSampler:
    case SlotKind::kAccelerationStructure:
    case SlotKind::kExternalPlane0: return SlotOrigin::kHandle;
    case SlotKind::kExternalPlane1:
    case SlotKind::kExternalParameters: return SlotOrigin::kExternalExtra;
    case SlotKind::kImmediates:
    case SlotKind::kVertexBuffer:
    case SlotKind::kColorInput:
    case SlotKind::kArgumentBuffer: break;
  }
  return SlotOrigin::kGenerated;
}

// Whether `Slot::source` is a @group and a @binding.
constexpr bool HasBindingPoint(SlotKind kind) { return OriginOf(kind) != SlotOrigin::kGenerated; }

// Whether `Options::bindings` places it.
constexpr bool OwnsBindingPoint(SlotKind kind) {
  return HasBindingPoint(kind) && OriginOf(kind) != SlotOrigin::kExternalExtra;
}

constexpr bool IsAuthorsBuffer(SlotKind kind) { return OriginOf(kind) == SlotOrigin::kBuffer; }

// In bytes.
constexpr uint32_t SizeOf(HiddenKind kind) {
  if (kind == HiddenKind::kNumWorkgroups) return 12;
  return kind == HiddenKind::kDepthRange ? 8 : 4;
}

// Whether there is one such value for each resource, which `HiddenValue::resource` names.
constexpr bool IsPerResource(HiddenKind kind) {
  switch (kind) {
    case HiddenKind::kBufferSize:
    case HiddenKind::kBufferOffset:
    case HiddenKind::kTextureLevels:
    case HiddenKind::kTextureSamples:
    case HiddenKind::kBindingCount:
    case HiddenKind::kVertexBufferSize: return true;
    case HiddenKind::kFirstVertex:
    case HiddenKind::kFirstInstance:
    case HiddenKind::kNumWorkgroups:
    case HiddenKind::kDepthRange:
    case HiddenKind::kZero:
    case HiddenKind::kDrawIndex:
    case HiddenKind::kFramebufferHeight: break;
  }
  return false;
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_SLOT_KINDS_H_
