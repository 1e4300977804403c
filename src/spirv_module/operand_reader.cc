// SPDX-License-Identifier: Apache-2.0
#include "src/spirv_module/operand_reader.h"

#include <optional>
#include <string>

namespace umber::spirv_module {

bool OperandReader::Read(const Instruction& instruction) {
  instruction_ = &instruction;
  position_ = 0;
  opaque_ = false;
  error_ = {};
  ids_.clear();
  rules_.clear();

  ReadOperands(FindOpcode(instruction.opcode));
  if (!Stopped() && !AtEnd()) error_ = "has too many operands";
  Remember();
  return error_.empty();
}

void OperandReader::Remember() {
  const Instruction& instruction = *instruction_;
  if (instruction.opcode == spv::OpTypeInt || instruction.opcode == spv::OpTypeFloat) {
    number_words_.Add(instruction.id, (WordAt(instruction, 0) - 1) / 32 + 1);
  } else if (instruction.opcode == spv::OpExtInstImport) {
    const std::string name = StringAt(instruction, 0);
    if (name == "GLSL.std.450" || name.starts_with("NonSemantic.")) {
      id_only_sets_.Add(instruction.id);
    }
  } else if (const std::optional<uint32_t> words = number_words_.Find(instruction.type)) {
    number_words_.Add(instruction.id, *words);
  }
}

// The recursion is as deep as the grammar nests its kinds.
void OperandReader::ReadOperands(const Rule* rule) {
  if (rule == nullptr) return SkipRest();
  rules_.push_back(rule);
  for (const uint16_t packed : rule->operands()) {
    const auto [kind, quantifier] = Unpack(packed);
    if (Stopped()) return;
    if (kind.form == Form::kResultType || kind.form == Form::kResult) continue;
    if (quantifier == Quantifier::kOne || !AtEnd()) ReadOperand(kind);
    while (quantifier == Quantifier::kAny && !AtEnd() && !Stopped()) ReadOperand(kind);
  }
}

void OperandReader::ReadOperand(Kind kind) {
  if (AtEnd()) {
    error_ = "has too few operands";
    return;
  }
  const uint32_t word = instruction_->operands[position_];
  switch (kind.form) {
    case Form::kResultType:
    case Form::kResult:
    case Form::kWord: ++position_; return;
    case Form::kId:
      if (instruction_->opcode == spv::OpExtInst && position_ == 2 &&
          !id_only_sets_.Has(WordAt(*instruction_, 0))) {
        return SkipRest();
      }
      ids_.push_back(position_++);
      return;
    case Form::kString: return ReadString();
    case Form::kNumber: return ReadNumber();
    case Form::kOpcode:
      if (word == spv::OpSpecConstantOp) {
        error_ = "nests OpSpecConstantOp";
        return;
      }
      ++position_;
      return ReadOperands(FindOpcode(word));
    case Form::kEnum: ++position_; return ReadOperands(kind.Find(word));
    case Form::kMask:
      ++position_;
      for (uint32_t bit = 1; bit != 0 && !Stopped(); bit <<= 1) {
        if ((word & bit) != 0) ReadOperands(kind.Find(bit));
      }
      return;
    case Form::kPair: return ReadOperands(kind.Find(0));
  }
}

void OperandReader::ReadString() {
  const size_t words = StringAt(*instruction_, position_).size() / 4 + 1;
  if (words > instruction_->operands.size() - position_) {
    error_ = "has a string with no terminator";
    return;
  }
  position_ += words;
}

void OperandReader::ReadNumber() {
  const bool is_case = instruction_->opcode == spv::OpSwitch;
  const std::optional<uint32_t> words =
      number_words_.Find(is_case ? WordAt(*instruction_, 0) : instruction_->type);
  if (!words) return SkipRest();
  if (*words > instruction_->operands.size() - position_) {
    error_ = "has a number that is narrower than its type";
    return;
  }
  position_ += *words;
}

void OperandReader::SkipRest() {
  opaque_ = true;
  position_ = instruction_->operands.size();
}

}  // namespace umber::spirv_module
