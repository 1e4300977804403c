// SPDX-License-Identifier: Apache-2.0
//
// The formats that hold the host code for a module.
#ifndef SAMPLES_CLI_FORMATS_HOST_H_
#define SAMPLES_CLI_FORMATS_HOST_H_

#include "samples/cli/flags.h"
#include "samples/cli/translation.h"

namespace umber::cli {

void WriteIntegrationHeader(const Program& program, Translation& translation);
void WriteHostClass(const Program& program, Translation& translation);
void AddHostFlags(Flags& flags, Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_HOST_H_
