// SPDX-License-Identifier: Apache-2.0
#include "umber/spirv_tools.h"

#ifndef UMBER_NO_SPIRV_TOOLS
#include <spirv-tools/libspirv.hpp>
#endif

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "spirv/unified1/spirv.hpp"
#include "src/base/out_of_memory.h"

namespace umber {
namespace {

SpirvToolsResult NoMemoryForTools() { return {false, kOutOfMemory}; }

#ifdef UMBER_NO_SPIRV_TOOLS

SpirvToolsResult Validate(std::span<const uint32_t>) {
  return {false, "this build of Umber has no SPIRV-Tools"};
}

SpirvToolsResult Disassemble(std::span<const uint32_t> words) { return Validate(words); }

SpirvAssembly Assemble(std::string_view) {
  return {false, {{Severity::kError, "invalid-spirv", Validate({}).text}}};
}

#else

// SPV_KHR_maximal_reconvergence is newer than the oldest SPIRV-Tools that Umber builds with, which
// cannot parse its execution mode. That has no operands and no rules for the rest of a module.
constexpr uint32_t kMaximallyReconverges = 6023;

// Puts the equally bare mode `stand_in` in its place, or leaves it out if that is 0.
std::vector<uint32_t> WithoutNewModes(std::span<const uint32_t> words, uint32_t stand_in) {
  constexpr size_t kHeaderWords = 5;
  size_t at = std::min(kHeaderWords, words.size());
  std::vector<uint32_t> kept(words.begin(), words.begin() + static_cast<ptrdiff_t>(at));
  while (at < words.size()) {
    const size_t size = std::clamp<size_t>(words[at] >> spv::WordCountShift, 1, words.size() - at);
    const std::span<const uint32_t> instruction = words.subspan(at, size);
    at += size;
    const bool is_new = size == 3 && (instruction[0] & spv::OpCodeMask) == spv::OpExecutionMode &&
                        instruction[2] == kMaximallyReconverges;
    if (is_new && stand_in == 0) continue;
    kept.insert(kept.end(), instruction.begin(), instruction.end());
    if (is_new) kept.back() = stand_in;
  }
  return kept;
}

spv_target_env VulkanEnvironment(std::span<const uint32_t> words) {
  switch (words.size() > 1 ? words[1] : 0) {
    case 0x10400: return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    case 0x10500: return SPV_ENV_VULKAN_1_2;
    case 0x10600: return SPV_ENV_VULKAN_1_3;
    default: return SPV_ENV_VULKAN_1_1;
  }
}

void CollectMessages(spvtools::SpirvTools& tools, std::string& text) {
  tools.SetMessageConsumer(
      [&text](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
        // An old SPIRV-Tools knows the capability CooperativeMatrixKHR only by its number.
        text += std::string_view(message) != "Invalid capability operand: 6022"
                    ? message
                    : "the SPIRV-Tools of this build is too old to read SPV_KHR_cooperative_matrix";
      });
}

SpirvToolsResult Validate(std::span<const uint32_t> words) {
  SpirvToolsResult result;
  spvtools::SpirvTools tools(VulkanEnvironment(words));
  CollectMessages(tools, result.text);
  result.ok = tools.Validate(WithoutNewModes(words, 0));
  return result;
}

SpirvToolsResult Disassemble(std::span<const uint32_t> words) {
  SpirvToolsResult result;
  spvtools::SpirvTools tools(VulkanEnvironment(words));
  CollectMessages(tools, result.text);
  result.ok = tools.Disassemble(
      WithoutNewModes(words, spv::ExecutionModeFinalizer), &result.text,
      SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  // Only a kernel can really have the stand-in.
  if (result.text.find("OpCapability Kernel\n") != std::string::npos) return result;
  result.text = absl::StrReplaceAll(result.text, {{" Finalizer\n", " MaximallyReconvergesKHR\n"}});
  return result;
}

SpirvAssembly Assemble(std::string_view text) {
  SpirvAssembly result;
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t& position, const char* message) {
        const Position place = {.line = static_cast<uint32_t>(position.line + 1),
                                .column = static_cast<uint32_t>(position.column + 1)};
        result.diagnostics.push_back({Severity::kError, "invalid-spirv", message, {place, place}});
      });
  result.ok = tools.Assemble(text.data(), text.size(), &result.words);
  if (!result.ok) return result;
  constexpr std::string_view kVersion = "; Version: 1.";
  const size_t at = text.find(kVersion);
  const char minor = at != std::string_view::npos && at + kVersion.size() < text.size()
                         ? text[at + kVersion.size()]
                         : '3';
  result.words[1] = 0x10000U | static_cast<uint32_t>(std::clamp(minor, '0', '6') - '0') << 8;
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

SpirvAssembly AssembleSpirv(std::string_view text) {
  return GuardMemory([&] { return Assemble(text); });
}

}  // namespace umber
