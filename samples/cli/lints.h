// SPDX-License-Identifier: Apache-2.0
//
// The flags -W and --fix.
#ifndef SAMPLES_CLI_LINTS_H_
#define SAMPLES_CLI_LINTS_H_

#include "samples/cli/flags.h"
#include "samples/cli/translation.h"

namespace umber::cli {

void AddLintFlags(Flags& flags, Request& request);
// Checks the names. With --fix, it mends the inputs, before anything is compiled.
void FinishLintFlags(Request& request);

// Adds the warnings that were asked for about a valid program. Returns whether to go on.
bool RunLints(const Program& program, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_LINTS_H_
