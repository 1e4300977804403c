// SPDX-License-Identifier: Apache-2.0
//
// Khronos's validator and disassembler. In a build with UMBER_SPIRV_TOOLS off, both give an error.
// If memory runs out they say so, but SPIRV-Tools makes no promise to survive that.
#ifndef UMBER_SPIRV_TOOLS_H_
#define UMBER_SPIRV_TOOLS_H_

#include <cstdint>
#include <span>
#include <string>

#include "umber/export.h"

namespace umber {

struct SpirvToolsResult {
  bool ok = false;
  std::string text;  // Unless `ok`, what is wrong.
};

// Checks a module by the rules of the first Vulkan, from 1.1 on, that takes its SPIR-V version.
UMBER_API SpirvToolsResult ValidateSpirv(std::span<const uint32_t> words);

UMBER_API SpirvToolsResult DisassembleSpirv(std::span<const uint32_t> words);

}  // namespace umber

#endif  // UMBER_SPIRV_TOOLS_H_
