// SPDX-License-Identifier: Apache-2.0
//
// Judges SPIR-V: SPIRV-Tools validates it, and Vulkan runs it.
#ifndef UMBER_TEST_HARNESS_VULKAN_ORACLE_H_
#define UMBER_TEST_HARNESS_VULKAN_ORACLE_H_

#include <cstdint>
#include <memory>
#include <span>

#include "test/harness/oracle.h"

namespace umber::test {

std::unique_ptr<Oracle> MakeSpirvOracle();
// SPIR-V 1.4, with each capability that lavapipe has in place of an emulation.
std::unique_ptr<Oracle> MakeSpirvNativeOracle();
// Validates with conda-forge's spirv-val, which is newer and stricter than Debian's library.
std::unique_ptr<Oracle> MakeSpirvStrictOracle();

// Validates a module for Vulkan 1.1, in this process.
Verdict ValidateSpirv(std::span<const uint32_t> module);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_ORACLE_H_
