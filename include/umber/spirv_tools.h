// SPDX-License-Identifier: Apache-2.0
//
// Khronos's validator, assembler and disassembler. With UMBER_SPIRV_TOOLS off, each gives an error.
// If memory runs out they say so, but SPIRV-Tools makes no promise to survive that.
#ifndef UMBER_SPIRV_TOOLS_H_
#define UMBER_SPIRV_TOOLS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"

namespace umber {

struct SpirvToolsResult {
  bool ok = false;
  std::string text;  // Unless `ok`, what is wrong.
};

// Checks a module by the rules of the first Vulkan, from 1.1 on, that takes its SPIR-V version.
UMBER_API SpirvToolsResult ValidateSpirv(std::span<const uint32_t> words);

UMBER_API SpirvToolsResult DisassembleSpirv(std::span<const uint32_t> words);

struct SpirvAssembly {
  bool ok = false;
  std::vector<Diagnostic> diagnostics = {};  // Empty if memory ran out.
  std::vector<uint32_t> words = {};
};

// The module has the version that a line such as "; Version: 1.5" names, or else 1.3.
UMBER_API SpirvAssembly AssembleSpirv(std::string_view text);

}  // namespace umber

#endif  // UMBER_SPIRV_TOOLS_H_
