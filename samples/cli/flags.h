// SPDX-License-Identifier: Apache-2.0
//
// From the command's arguments to a request.
#ifndef SAMPLES_CLI_FLAGS_H_
#define SAMPLES_CLI_FLAGS_H_

#include "samples/cli/request.h"

namespace umber::cli {

// Returns false once it has answered --help or --version. Throws CallError.
bool ParseFlags(int argc, char** argv, Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FLAGS_H_
