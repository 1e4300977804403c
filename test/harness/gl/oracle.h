// SPDX-License-Identifier: Apache-2.0
//
// Judges GLSL: glslang and Mesa's compiler validate it, and llvmpipe runs it. It lacks f16 and
// subgroups, so glslang turns such compute shaders into SPIR-V, and Vulkan runs that.
#ifndef UMBER_TEST_HARNESS_GL_ORACLE_H_
#define UMBER_TEST_HARNESS_GL_ORACLE_H_

#include <memory>

#include "test/harness/oracle.h"

namespace umber::test {

// GLSL ES 3.10, unless the options ask for desktop GLSL.
std::unique_ptr<Oracle> MakeGlslOracle();
std::unique_ptr<Oracle> MakeDesktopGlslOracle();
// Runs compute shaders through glslang and Vulkan, and so not through a GL driver's compiler.
std::unique_ptr<Oracle> MakeGlslOnVulkanOracle();
// GLSL ES 3.00.
std::unique_ptr<Oracle> MakeWebGlOracle();

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_GL_ORACLE_H_
