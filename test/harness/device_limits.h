// SPDX-License-Identifier: Apache-2.0
//
// What a host checks once the compiler is done.
#ifndef UMBER_TEST_HARNESS_DEVICE_LIMITS_H_
#define UMBER_TEST_HARNESS_DEVICE_LIMITS_H_

#include <cstdint>

#include "umber/generate.h"

namespace umber::test {

// WebGPU's default limits, on a device whose subgroups have 4 to 128 invocations.
inline bool WithinDeviceLimits(const Output& output) {
  const auto [x, y, z] = output.workgroup_size;
  const uint32_t subgroup = output.subgroup_size;
  return x <= 256 && y <= 256 && z <= 64 && x * y * z <= 256 &&
         output.workgroup_memory_size <= 16384 &&
         (subgroup == 0 || (subgroup >= 4 && subgroup <= 128));
}

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_DEVICE_LIMITS_H_
