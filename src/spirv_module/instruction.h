// SPDX-License-Identifier: Apache-2.0
//
// Ways to read the instructions of a SpirvModule that are safe however it was edited.
#ifndef UMBER_SRC_SPIRV_MODULE_INSTRUCTION_H_
#define UMBER_SRC_SPIRV_MODULE_INSTRUCTION_H_

#include <cstddef>
#include <cstdint>
#include <spirv/unified1/spirv.hpp>
#include <string>

#include "absl/functional/function_ref.h"
#include "umber/spirv_module.h"

namespace umber::spirv_module {

using Instruction = SpirvModule::Instruction;

inline constexpr size_t kHeaderWords = 5;

// 0 past the last operand.
inline uint32_t WordAt(const Instruction& instruction, size_t index) {
  return index < instruction.operands.size() ? instruction.operands[index] : 0;
}

// The literal string that starts at an operand.
std::string StringAt(const Instruction& instruction, size_t index);

// The word of the binary at which the operands start, counted from the opcode's.
inline size_t FirstOperandWord(const Instruction& instruction) {
  return size_t{1} + (instruction.type != 0 ? 1 : 0) + (instruction.id != 0 ? 1 : 0);
}

inline size_t WordCount(const Instruction& instruction) {
  return FirstOperandWord(instruction) + instruction.operands.size();
}

// Visits in the binary's order, with the instructions that functions, parameters and blocks stand
// for. Those last only for the call.
void ForEachInstruction(const SpirvModule& module,
                        absl::FunctionRef<void(const Instruction&)> visit);

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_INSTRUCTION_H_
