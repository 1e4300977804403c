// SPDX-License-Identifier: Apache-2.0
//
// Turns what Microsoft's compilers made of HLSL into SPIR-V whose bindings follow the HLSL's
// spaces and registers, and whose locations are the indices of its semantics.
#ifndef UMBER_TEST_HARNESS_HLSL_TO_SPIRV_H_
#define UMBER_TEST_HARNESS_HLSL_TO_SPIRV_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "test/harness/verdict.h"
#include "umber/generate.h"

namespace umber::test {

// With `dual_source`, SV_Target1 is the second source of location 0, as it is in Direct3D.
std::vector<uint32_t> SpirvFromDxc(std::string_view object, bool dual_source);

// Translates a compute shader's bytecode with vkd3d, and sets the SPIR-V, entry point and slots of
// `output` to match. Read-only buffers become texel buffers.
Verdict SpirvFromDxbc(const std::string& dxbc, Output& output);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_HLSL_TO_SPIRV_H_
