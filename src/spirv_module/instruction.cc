// SPDX-License-Identifier: Apache-2.0
#include "src/spirv_module/instruction.h"

#include <vector>

namespace umber::spirv_module {

std::string StringAt(const Instruction& instruction, size_t index) {
  std::string text;
  while (true) {
    const uint32_t word = WordAt(instruction, index + text.size() / 4);
    const auto byte = static_cast<char>(word >> (text.size() % 4 * 8));
    if (byte == '\0') return text;
    text += byte;
  }
}

void ForEachInstruction(const SpirvModule& module,
                        absl::FunctionRef<void(const Instruction&)> visit) {
  const auto visit_all = [&](const std::vector<Instruction>& instructions) {
    for (const Instruction& instruction : instructions) visit(instruction);
  };
  visit_all(module.globals);
  for (const SpirvModule::Function& function : module.functions) {
    visit({spv::OpFunction, function.return_type, function.id, {function.control, function.type}});
    for (const SpirvModule::Parameter& parameter : function.parameters) {
      visit_all(parameter.before);
      visit({spv::OpFunctionParameter, parameter.type, parameter.id, {}});
    }
    for (const SpirvModule::Block& block : function.blocks) {
      visit_all(block.before);
      visit({spv::OpLabel, 0, block.id, {}});
      visit_all(block.instructions);
    }
    visit_all(function.before_end);
    visit({spv::OpFunctionEnd, 0, 0, {}});
    visit_all(function.after);
  }
}

}  // namespace umber::spirv_module
