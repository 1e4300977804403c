// SPDX-License-Identifier: Apache-2.0
//
// The instruction for each operator and builtin function, by the scalar type of its operand.
#ifndef UMBER_SRC_WRITER_SPIRV_INSTRUCTIONS_H_
#define UMBER_SRC_WRITER_SPIRV_INSTRUCTIONS_H_

#include <cstdint>

#include "spirv/unified1/spirv.hpp"
#include "src/ast/op.h"
#include "src/ast/types/type.h"

namespace umber::writer::spirv {

// SPV_KHR_cooperative_matrix is newer than the oldest SPIRV-Headers that we build with.
inline constexpr auto kOpTypeCooperativeMatrix = static_cast<spv::Op>(4456);
inline constexpr auto kOpCooperativeMatrixLoad = static_cast<spv::Op>(4457);
inline constexpr auto kOpCooperativeMatrixStore = static_cast<spv::Op>(4458);
inline constexpr auto kOpCooperativeMatrixMulAdd = static_cast<spv::Op>(4459);
inline constexpr auto kCapabilityCooperativeMatrix = static_cast<spv::Capability>(6022);

struct Instruction {
  uint16_t code = 0;      // 0 if there is none.
  bool extended = false;  // Of GLSL.std.450.

  spv::Op op() const { return static_cast<spv::Op>(code); }
};

Instruction InstructionFor(ast::Op op, const ast::Type* operand);

// Of a derivative or a subgroup operation; for all else, Shader.
spv::Capability CapabilityFor(spv::Op op);

}  // namespace umber::writer::spirv

#endif  // UMBER_SRC_WRITER_SPIRV_INSTRUCTIONS_H_
