// SPDX-License-Identifier: Apache-2.0
//
// The formats that describe a module.
#ifndef SAMPLES_CLI_FORMATS_DESCRIBE_H_
#define SAMPLES_CLI_FORMATS_DESCRIBE_H_

#include "samples/cli/translation.h"

namespace umber::cli {

void WriteReflection(const Program& program, Translation& translation);
void WriteLayout(const Program& program, Translation& translation);
void WriteDescriptorMap(const Program& program, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_DESCRIBE_H_
