// SPDX-License-Identifier: Apache-2.0
//
// What a SpirvModule asks of the device: execution modes and capabilities.
#include <algorithm>

#include "src/base/out_of_memory.h"
#include "src/spirv_module/grammar.h"
#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"
#include "src/spirv_module/operand_reader.h"
#include "umber/spirv_module.h"

namespace umber {
namespace spirv_module {
namespace {

// The recursion is as deep as the grammar's chain of implications.
void Declare(uint32_t capability, IdMap& declared) {
  const Rule* rule = FindCapability(capability);
  if (!declared.Add(capability) || rule == nullptr) return;
  for (const uint16_t implied : rule->capabilities()) Declare(implied, declared);
}

void FindDeclared(const SpirvModule& module, IdMap& declared) {
  for (const Instruction& instruction : module.globals) {
    if (instruction.opcode == spv::OpCapability) Declare(WordAt(instruction, 0), declared);
  }
}

// The grammar does not tie capabilities to widths. A storage capability allows the type, too.
std::vector<uint16_t> CapabilitiesOfScalar(const Instruction& instruction) {
  const bool is_float = instruction.opcode == spv::OpTypeFloat;
  if (!is_float && instruction.opcode != spv::OpTypeInt) return {};
  // A float with an encoding operand is not IEEE's, and the operand names its capability.
  if (is_float && instruction.operands.size() > 1) return {};
  const uint32_t width = WordAt(instruction, 0);
  if (width == 64 && is_float) return {spv::CapabilityFloat64};
  if (width == 64) return {spv::CapabilityInt64};
  if (width == 8)
    return {spv::CapabilityInt8, spv::CapabilityStorageBuffer8BitAccess,
            spv::CapabilityStoragePushConstant8};
  if (width != 16) return {};
  std::vector<uint16_t> choices = {spv::CapabilityInt16, spv::CapabilityStorageBuffer16BitAccess,
                                   spv::CapabilityStoragePushConstant16,
                                   spv::CapabilityStorageInputOutput16};
  if (is_float) {
    choices[0] = spv::CapabilityFloat16;
    choices.push_back(spv::CapabilityFloat16Buffer);
  }
  return choices;
}

// A capability's own list is of what it implies. GLSL's gl_PerVertex block names built-ins whether
// or not they are used, and only their use needs the capability.
bool IsExempt(const Instruction& instruction) {
  if (instruction.opcode == spv::OpCapability) return true;
  if (instruction.opcode != spv::OpMemberDecorate) return false;
  const uint32_t builtin = WordAt(instruction, 3);
  return WordAt(instruction, 2) == spv::DecorationBuiltIn &&
         (builtin == spv::BuiltInClipDistance || builtin == spv::BuiltInCullDistance);
}

}  // namespace
}  // namespace spirv_module

std::vector<SpirvModule::ExecutionMode> SpirvModule::ExecutionModes(uint32_t function_id) const {
  return GuardMemory([&] {
    std::vector<ExecutionMode> modes;
    for (const auto& [opcode, type, id, operands] : globals) {
      const bool is_mode = opcode == spv::OpExecutionMode || opcode == spv::OpExecutionModeId;
      if (is_mode && operands.size() >= 2 && operands[0] == function_id) {
        modes.push_back({operands[1], {operands.begin() + 2, operands.end()}});
      }
    }
    return modes;
  });
}

std::vector<uint32_t> SpirvModule::RequiredCapabilities() const {
  return GuardMemory([&] {
    spirv_module::IdMap declared;
    spirv_module::FindDeclared(*this, declared);

    std::vector<uint32_t> required;
    const auto require_one_of = [&](std::span<const uint16_t> choices) {
      if (choices.empty()) return;
      const auto found = std::ranges::find_if(choices, [&](uint16_t c) { return declared.Has(c); });
      const uint32_t capability = found != choices.end() ? *found : choices[0];
      const auto place = std::ranges::lower_bound(required, capability);
      if (place == required.end() || *place != capability) required.insert(place, capability);
    };
    spirv_module::OperandReader reader;
    spirv_module::ForEachInstruction(*this, [&](const Instruction& instruction) {
      if (!reader.Read(instruction) || spirv_module::IsExempt(instruction)) return;
      for (const spirv_module::Rule* rule : reader.rules()) require_one_of(rule->capabilities());
      require_one_of(spirv_module::CapabilitiesOfScalar(instruction));
    });
    return required;
  });
}

std::vector<uint32_t> SpirvModule::MissingCapabilities() const {
  return GuardMemory([&] {
    spirv_module::IdMap declared;
    spirv_module::FindDeclared(*this, declared);
    std::vector<uint32_t> missing = RequiredCapabilities();
    std::erase_if(missing, [&](uint32_t capability) { return declared.Has(capability); });
    return missing;
  });
}

}  // namespace umber
