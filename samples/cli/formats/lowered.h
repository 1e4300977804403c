// SPDX-License-Identifier: Apache-2.0
//
// The tree that a target's writer gets, or that tree after any one transform.
#ifndef SAMPLES_CLI_FORMATS_LOWERED_H_
#define SAMPLES_CLI_FORMATS_LOWERED_H_

#include "samples/cli/flags.h"
#include "samples/cli/translation.h"

namespace umber::cli {

void WriteLowered(const Program& program, Translation& translation);
void AddLoweredFlags(Flags& flags, Request& request);
void CheckLoweredFlags(Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_LOWERED_H_
