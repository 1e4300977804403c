// SPDX-License-Identifier: Apache-2.0
//
// The format `msl-module`: all entry points in one MSL file.
#ifndef SAMPLES_CLI_FORMATS_MSL_MODULE_H_
#define SAMPLES_CLI_FORMATS_MSL_MODULE_H_

#include "samples/cli/translation.h"
#include "umber/program.h"

namespace umber::cli {

void WriteMslModule(const Program& program, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_MSL_MODULE_H_
