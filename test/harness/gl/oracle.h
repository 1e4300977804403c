// SPDX-License-Identifier: Apache-2.0
//
// Judges GLSL: glslang and Mesa's compiler validate it, and llvmpipe runs it. It lacks f16 and
// subgroups, so glslang turns such compute shaders into SPIR-V, and Vulkan runs that.
#ifndef UMBER_TEST_HARNESS_GL_ORACLE_H_
#define UMBER_TEST_HARNESS_GL_ORACLE_H_

#include <cstdint>
#include <memory>

#include "test/harness/oracle.h"

namespace umber::test {

// Sets what the scenes need of any GLSL.
void ConfigureForGl(Options& options);

// GLSL ES 3.10, unless the options ask for desktop GLSL.
std::unique_ptr<Oracle> MakeGlslOracle();
std::unique_ptr<Oracle> MakeDesktopGlslOracle();
// Runs compute shaders through glslang and Vulkan, and so not through a GL driver's compiler.
std::unique_ptr<Oracle> MakeGlslOnVulkanOracle();
// From 330 to 440.
std::unique_ptr<Oracle> MakeOldDesktopGlslOracle(uint32_t version);
// GLSL ES 3.00, as Mesa takes it. test/harness/webgl gives it to a browser.
std::unique_ptr<Oracle> MakeWebGlOracle();

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_GL_ORACLE_H_
