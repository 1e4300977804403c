// SPDX-License-Identifier: Apache-2.0
//
// Many inputs or variants, on many threads.
#ifndef SAMPLES_CLI_BATCH_H_
#define SAMPLES_CLI_BATCH_H_

#include "samples/cli/request.h"

namespace umber::cli {

// Compiles every input, whatever befalls the others, and prints diagnostics in the inputs' order.
// Throws CallError before it starts if the outputs cannot be laid out.
ExitCode CompileBatch(const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_BATCH_H_
