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
