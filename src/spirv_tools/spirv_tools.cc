// SPDX-License-Identifier: Apache-2.0
#include "umber/spirv_tools.h"

#ifndef UMBER_NO_SPIRV_TOOLS
#include <spirv-tools/libspirv.hpp>
#endif

#include "src/base/out_of_memory.h"

namespace umber {
namespace {

SpirvToolsResult NoMemoryForTools() { return {false, kOutOfMemory}; }

#ifdef UMBER_NO_SPIRV_TOOLS

SpirvToolsResult Validate(std::span<const uint32_t>) {
  return {false, "this build of Umber has no SPIRV-Tools"};
}

SpirvToolsResult Disassemble(std::span<const uint32_t> words) { return Validate(words); }

#else

spv_target_env VulkanEnvironment(std::span<const uint32_t> words) {
  switch (words.size() > 1 ? words[1] : 0) {
    case 0x10400: return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    case 0x10500: return SPV_ENV_VULKAN_1_2;
    case 0x10600: return SPV_ENV_VULKAN_1_3;
    default: return SPV_ENV_VULKAN_1_1;
  }
}

void CollectMessages(spvtools::SpirvTools& tools, std::string& text) {
  tools.SetMessageConsumer([&text](spv_message_level_t, const char*, const spv_position_t&,
                                   const char* message) { text += message; });
}

SpirvToolsResult Validate(std::span<const uint32_t> words) {
  SpirvToolsResult result;
  spvtools::SpirvTools tools(VulkanEnvironment(words));
  CollectMessages(tools, result.text);
  result.ok = tools.Validate(words.data(), words.size());
  return result;
}

SpirvToolsResult Disassemble(std::span<const uint32_t> words) {
  SpirvToolsResult result;
  spvtools::SpirvTools tools(VulkanEnvironment(words));
  CollectMessages(tools, result.text);
  result.ok = tools.Disassemble(
      words.data(), words.size(), &result.text,
      SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return result;
}

#endif

}  // namespace

SpirvToolsResult ValidateSpirv(std::span<const uint32_t> words) {
  return GuardMemory([&] { return Validate(words); }, NoMemoryForTools);
}

SpirvToolsResult DisassembleSpirv(std::span<const uint32_t> words) {
  return GuardMemory([&] { return Disassemble(words); }, NoMemoryForTools);
}

}  // namespace umber
