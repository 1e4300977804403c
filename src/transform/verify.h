// SPDX-License-Identifier: Apache-2.0
//
// Checks the rules of lowered.h. It runs in debug and fuzzing builds.
#ifndef UMBER_SRC_TRANSFORM_VERIFY_H_
#define UMBER_SRC_TRANSFORM_VERIFY_H_

#include "src/base/arena.h"
#include "src/transform/capabilities.h"
#include "src/transform/lowered.h"

namespace umber::transform {

// Abandons the arena with an internal error that names the rule that is broken.
void Verify(const Lowered& lowered, const Capabilities& capabilities, Arena& arena);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_VERIFY_H_
