// SPDX-License-Identifier: Apache-2.0
//
// Matches an instruction's operands to the grammar, to learn which are ids and enumerants.
//
// SPIR-V grows faster than the headers that a build has. From the first opcode or enumerant
// that the grammar lacks, the rest of an instruction is opaque, which is no error.
#ifndef UMBER_SRC_SPIRV_MODULE_OPERAND_READER_H_
#define UMBER_SRC_SPIRV_MODULE_OPERAND_READER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "src/spirv_module/grammar.h"
#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"

namespace umber::spirv_module {

// Must be given a module's instructions in order: a literal's width follows from earlier types.
class OperandReader {
 public:
  // False if the operands are malformed.
  bool Read(const Instruction& instruction);

  // Of the instruction last read: the indices of the operands that are ids; its rule and those of
  // its enumerants; and what is wrong, at which operand.
  std::span<const size_t> ids() const { return ids_; }
  std::span<const Rule* const> rules() const { return rules_; }
  std::string_view error() const { return error_; }
  size_t position() const { return position_; }

 private:
  void Remember();
  void ReadOperands(const Rule* rule);
  void ReadOperand(Kind kind);
  void ReadString();
  void ReadNumber();
  void SkipRest();

  bool AtEnd() const { return position_ == instruction_->operands.size(); }
  bool Stopped() const { return opaque_ || !error_.empty(); }

  IdMap number_words_;  // Of scalar types, and of their values.
  IdMap id_only_sets_;  // The extended instruction sets that have no literal operands.

  const Instruction* instruction_ = nullptr;
  size_t position_ = 0;
  bool opaque_ = false;
  std::string_view error_;
  std::vector<size_t> ids_;
  std::vector<const Rule*> rules_;
};

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_OPERAND_READER_H_
