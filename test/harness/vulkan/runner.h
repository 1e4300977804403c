// SPDX-License-Identifier: Apache-2.0
//
// Runs SPIR-V on Vulkan, whether Umber wrote it or another compiler made it from Umber's text.
#ifndef UMBER_TEST_HARNESS_VULKAN_RUNNER_H_
#define UMBER_TEST_HARNESS_VULKAN_RUNNER_H_

#include <functional>

#include "test/harness/oracle.h"

namespace umber::test {

// Where a module departs from the conventions of Umber's SPIR-V.
struct VulkanConventions {
  // The immediate block is the uniform buffer at the kImmediates slot, not push constants.
  bool immediates_in_buffer = false;
  // kReadOnlyStorageBuffer slots are R32_UINT texel buffers.
  bool read_only_texel_buffers = false;
  // kTexture slots are combined with their `sampler`, or with a nearest one if they have none.
  bool combined_samplers = false;
};

// Of each output, reads `spirv`, `entry_point`, `slots` (whose `target` is the set and binding),
// `subgroup_size` and the description of the immediate block. The device is opened on first use,
// with every feature that it has except robust access, and stays open. It is the newer lavapipe in
// the project's cache if that is installed, unless VK_ICD_FILENAMES or VK_DRIVER_FILES chooses.
// A module that needs a capability which the device lacks is skipped.
Readback RunOnVulkan(const Job& job, const VulkanConventions& conventions = {});

// While one lives, RunOnVulkan on its thread first lets it change each shader's SPIR-V.
class SpirvRewrite {
 public:
  using Function = std::function<Verdict(Shader&, const VulkanConventions&)>;
  explicit SpirvRewrite(Function function);
  SpirvRewrite(const SpirvRewrite&) = delete;
  SpirvRewrite& operator=(const SpirvRewrite&) = delete;
  ~SpirvRewrite();
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_RUNNER_H_
