// SPDX-License-Identifier: Apache-2.0
//
// SPIR-V as the input, binary or assembly. The formats below are made from the module as it is, and
// the others from its translation.
#ifndef SAMPLES_CLI_INPUTS_SPIRV_H_
#define SAMPLES_CLI_INPUTS_SPIRV_H_

#include <string_view>

#include "samples/cli/flags.h"
#include "samples/cli/translation.h"

namespace umber::cli {

bool IsSpirv(const SourceFile& input);
void TranslateSpirv(Translation& translation);
void AddSpirvFlags(Flags& flags, Request& request);

// Each first checks the module, and remaps and strips it as the request says.
void SpirvToSpirv(std::string_view bytes, Translation& translation);
void SpirvToAssembly(std::string_view bytes, Translation& translation);
void SpirvToReflection(std::string_view bytes, Translation& translation);
void SpirvToDescriptorMap(std::string_view bytes, Translation& translation);
void SpirvToNothing(std::string_view bytes, Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_INPUTS_SPIRV_H_
