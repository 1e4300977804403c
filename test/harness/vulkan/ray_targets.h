// SPDX-License-Identifier: Apache-2.0
//
// Records the build of a scene's acceleration structure.
#ifndef UMBER_TEST_HARNESS_VULKAN_RAY_TARGETS_H_
#define UMBER_TEST_HARNESS_VULKAN_RAY_TARGETS_H_

#include <span>

#include "test/harness/vulkan/recorder.h"

namespace umber::test {

VkAccelerationStructureKHR BuildAccelerationStructure(VulkanRecorder& recorder,
                                                      std::span<const RayTarget> targets);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_RAY_TARGETS_H_
