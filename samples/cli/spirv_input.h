// SPDX-License-Identifier: Apache-2.0
//
// The formats that can be made from a SPIR-V binary.
#ifndef SAMPLES_CLI_SPIRV_INPUT_H_
#define SAMPLES_CLI_SPIRV_INPUT_H_

#include <string_view>

#include "samples/cli/formats.h"

namespace umber::cli {

// Each first checks the module, and remaps and strips it as the request says.
void SpirvToSpirv(std::string_view bytes, Translation& translation);
void SpirvToAssembly(std::string_view bytes, Translation& translation);
void SpirvToReflection(std::string_view bytes, Translation& translation);
void SpirvToDescriptorMap(std::string_view bytes, Translation& translation);
void SpirvToNothing(std::string_view bytes, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_SPIRV_INPUT_H_
