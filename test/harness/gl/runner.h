// SPDX-License-Identifier: Apache-2.0
//
// Runs GLSL on llvmpipe, doing what docs/targets/glsl.md asks of a host.
#ifndef UMBER_TEST_HARNESS_GL_RUNNER_H_
#define UMBER_TEST_HARNESS_GL_RUNNER_H_

#include "test/harness/oracle.h"

namespace umber::test {

// Of each output, reads `text`, `stage`, `version`, `slots` and the description of the immediate
// block. A shader that needs an extension which llvmpipe lacks is skipped.
Readback RunOnGl(const Job& job);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_GL_RUNNER_H_
