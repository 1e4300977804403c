// SPDX-License-Identifier: Apache-2.0
//
// One reflection for two modules, so that a pipeline's has one form whatever files it comes from.
#ifndef SAMPLES_CLI_FORMATS_JOINED_REFLECTION_H_
#define SAMPLES_CLI_FORMATS_JOINED_REFLECTION_H_

#include "umber/reflection.h"

namespace umber::cli {

// Appends each list of `second` to that of `first`, and moves the indices in it to match.
void JoinReflection(Reflection& first, Reflection second);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_JOINED_REFLECTION_H_
