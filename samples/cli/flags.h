// SPDX-License-Identifier: Apache-2.0
//
// From the command's arguments to a request.
#ifndef SAMPLES_CLI_FLAGS_H_
#define SAMPLES_CLI_FLAGS_H_

#include "samples/cli/request.h"

namespace umber::cli {

// Fills in `request`, and calls `run` unless it has answered --help or --version. Throws CallError.
ExitCode RunWithFlags(int argc, char** argv, Request& request, ExitCode (*run)(const Request&));

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FLAGS_H_
