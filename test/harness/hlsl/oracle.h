// SPDX-License-Identifier: Apache-2.0
//
// Judges HLSL with Microsoft's compilers, and runs what they make of it on Vulkan.
#ifndef UMBER_TEST_HARNESS_HLSL_ORACLE_H_
#define UMBER_TEST_HARNESS_HLSL_ORACLE_H_

#include <memory>
#include <string>

#include "test/harness/oracle.h"

namespace umber::test {

// DXC compiles to DXIL, which it validates. What runs is the work of its SPIR-V back end.
std::unique_ptr<Oracle> MakeDxcOracle();
// The same, with the source read as HLSL 2018 and not 2021.
std::unique_ptr<Oracle> MakeDxc2018Oracle();

// FXC compiles for shader model 5.1, and vkd3d translates its bytecode. Only dispatches run.
std::unique_ptr<Oracle> MakeFxcOracle();
// The same, for shader model 5.0.
std::unique_ptr<Oracle> MakeFxc50Oracle();
// For a host that sets its own `optimization` flag, such as -O3, in place of the output's.
std::unique_ptr<Oracle> MakeFxcOracleWith(Version shader_model, std::string optimization);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_HLSL_ORACLE_H_
