// SPDX-License-Identifier: Apache-2.0
//
// The formats that describe a WGSL module, or write the host code for it.
#ifndef SAMPLES_CLI_DESCRIBE_H_
#define SAMPLES_CLI_DESCRIBE_H_

#include "samples/cli/formats.h"

namespace umber::cli {

void WriteReflection(const Program& program, Translation& translation);
void WriteDescriptorMap(const Program& program, Translation& translation);
void WriteIntegrationHeader(const Program& program, Translation& translation);
void WriteHostClass(const Program& program, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_DESCRIBE_H_
