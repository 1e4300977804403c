// SPDX-License-Identifier: Apache-2.0
#include "src/writer/spirv/instructions.h"

#include <array>
#include <cstddef>

#include "spirv/unified1/GLSL.std.450.h"

namespace umber::writer::spirv {
namespace {

using enum spv::Op;

struct Choices {
  std::array<uint16_t, 4> codes = {};  // For a float, i32, u32 and bool.
  bool extended = false;
};

// The notation of the builtin table's SPIR-V column.
constexpr Choices Core(uint16_t real, uint16_t i32, uint16_t u32, uint16_t boolean = OpNop) {
  return {{real, i32, u32, boolean}};
}
constexpr Choices Core(uint16_t real, uint16_t integer) { return Core(real, integer, integer); }
constexpr Choices Core(uint16_t any) { return Core(any, any, any, any); }
constexpr Choices Std(auto... codes) { return {Core(codes...).codes, true}; }

constexpr Choices ChoicesOf(Choices choices) { return choices; }
constexpr Choices ChoicesOf(const char* /*no_instruction*/) { return {}; }

constexpr auto kChoices = [] {
  std::array<Choices, ast::kOpCount> table = {};
#define BUILTIN(Name, name, flags, extension, signatures, evaluator, spirv, ...) \
  table[static_cast<size_t>(ast::Op::k##Name)] = ChoicesOf(spirv);
#include "src/ast/builtins.def"
  return table;
}();

// By `Type::scalar`, which is `kError` for a type with no lanes.
constexpr auto kChoiceOfScalar = [] {
  using enum ast::TypeKind;
  std::array<uint8_t, static_cast<size_t>(kError) + 1> choices = {};
  for (const ast::TypeKind scalar : {kI32, kI64}) choices[static_cast<size_t>(scalar)] = 1;
  for (const ast::TypeKind scalar : {kU32, kU64}) choices[static_cast<size_t>(scalar)] = 2;
  choices[static_cast<size_t>(kBool)] = 3;
  return choices;
}();

}  // namespace

Instruction InstructionFor(ast::Op op, const ast::Type* operand) {
  const Choices& choices = kChoices[static_cast<size_t>(op)];
  return {choices.codes[kChoiceOfScalar[static_cast<size_t>(operand->scalar)]], choices.extended};
}

spv::Capability CapabilityFor(spv::Op op) {
  if (op >= OpDPdxFine && op <= OpFwidthCoarse) return spv::CapabilityDerivativeControl;
  if (op >= OpGroupNonUniformIAdd && op <= OpGroupNonUniformBitwiseXor) {
    return spv::CapabilityGroupNonUniformArithmetic;
  }
  switch (op) {
    case OpGroupNonUniformElect: return spv::CapabilityGroupNonUniform;
    case OpGroupNonUniformAll:
    case OpGroupNonUniformAny: return spv::CapabilityGroupNonUniformVote;
    case OpGroupNonUniformBallot:
    case OpGroupNonUniformBroadcast:
    case OpGroupNonUniformBroadcastFirst: return spv::CapabilityGroupNonUniformBallot;
    case OpGroupNonUniformShuffle:
    case OpGroupNonUniformShuffleXor: return spv::CapabilityGroupNonUniformShuffle;
    case OpGroupNonUniformShuffleUp:
    case OpGroupNonUniformShuffleDown: return spv::CapabilityGroupNonUniformShuffleRelative;
    case OpGroupNonUniformQuadBroadcast:
    case OpGroupNonUniformQuadSwap: return spv::CapabilityGroupNonUniformQuad;
    default: return spv::CapabilityShader;
  }
}

}  // namespace umber::writer::spirv
