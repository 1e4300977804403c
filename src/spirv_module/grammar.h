// SPDX-License-Identifier: Apache-2.0
//
// SPIR-V's core grammar: the operands and capabilities of each instruction and enumerant.
#ifndef UMBER_SRC_SPIRV_MODULE_GRAMMAR_H_
#define UMBER_SRC_SPIRV_MODULE_GRAMMAR_H_

#include <cstdint>
#include <span>

namespace umber::spirv_module {

enum class Form : uint8_t {
  kResultType,
  kResult,
  kId,
  kWord,
  kString,
  kNumber,  // As wide as its type.
  kOpcode,  // Followed by that instruction's operands, less its result and type.
  kEnum,    // Followed by the enumerant's operands.
  kMask,    // Followed by the operands of each set bit, lowest first.
  kPair,    // The operands of the rule for 0.
};

// An instruction or an enumerant.
struct Rule {
  uint32_t value;
  uint16_t operand_list;
  uint16_t capability_list;

  // Each is for `Unpack`.
  std::span<const uint16_t> operands() const;
  // Any one of them enables it. For a capability, those that it implies.
  std::span<const uint16_t> capabilities() const;
};

struct Kind {
  Form form;
  uint16_t first_rule;
  uint16_t rule_count;

  // Null for a value that the grammar lacks.
  const Rule* Find(uint32_t value) const;
};

enum class Quantifier : uint8_t { kOne, kOptional, kAny };

struct Operand {
  Kind kind;
  Quantifier quantifier;
};

Operand Unpack(uint16_t operand);

const Rule* FindOpcode(uint32_t opcode);
const Rule* FindCapability(uint32_t capability);

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_GRAMMAR_H_
