// SPDX-License-Identifier: Apache-2.0
//
// Lets a fragment shader that reads barycentrics run on a device that lacks them.
#ifndef UMBER_TEST_HARNESS_VULKAN_BARYCENTRICS_H_
#define UMBER_TEST_HARNESS_VULKAN_BARYCENTRICS_H_

#include <cstdint>
#include <vector>

namespace umber::test {

// Changes only the module's decorations and capabilities: BaryCoordKHR becomes the input at
// `location`, and BaryCoordNoPerspKHR the next one, without perspective. Those have the same values
// if the three vertices of a triangle write the three unit vectors to both.
void ReadBarycentricsFromVaryings(std::vector<uint32_t>& module, uint32_t location);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_BARYCENTRICS_H_
