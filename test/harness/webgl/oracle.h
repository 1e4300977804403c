// SPDX-License-Identifier: Apache-2.0
//
// Judges GLSL ES 3.00 as a web page would meet it: Chromium's WebGL 2 compiles it, links it and
// draws with it. WebGL has rules and limits that ES does not.
#ifndef UMBER_TEST_HARNESS_WEBGL_ORACLE_H_
#define UMBER_TEST_HARNESS_WEBGL_ORACLE_H_

#include <memory>

#include "test/harness/oracle.h"

namespace umber::test {

// It validates a lone stage by linking it with a minimal shader of the other stage.
std::unique_ptr<Oracle> MakeChromiumOracle();

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_WEBGL_ORACLE_H_
