// SPDX-License-Identifier: Apache-2.0
//
// Look-ups in the tables that tools/spirv_grammar.py packs at build time.
#include "src/spirv_module/grammar.h"

#include <algorithm>
#include <cstddef>

namespace umber::spirv_module {
namespace {

#include "spirv_grammar.inc"

// A list is its length and then its items.
std::span<const uint16_t> List(uint16_t offset) { return {kLists + offset + 1, kLists[offset]}; }

}  // namespace

std::span<const uint16_t> Rule::operands() const { return List(operand_list); }
std::span<const uint16_t> Rule::capabilities() const { return List(capability_list); }

const Rule* Kind::Find(uint32_t value) const {
  const std::span<const Rule> rules(kRules + first_rule, rule_count);
  const auto rule = std::ranges::lower_bound(rules, value, {}, &Rule::value);
  return rule != rules.end() && rule->value == value ? &*rule : nullptr;
}

Operand Unpack(uint16_t operand) {
  return {kKinds[operand >> 2], static_cast<Quantifier>(operand & 3)};
}

const Rule* FindOpcode(uint32_t opcode) { return kOpcodes.Find(opcode); }

const Rule* FindCapability(uint32_t capability) { return kKinds[kCapabilityKind].Find(capability); }

}  // namespace umber::spirv_module
