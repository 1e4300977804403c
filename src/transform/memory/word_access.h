// SPDX-License-Identifier: Apache-2.0
//
// What the transforms of memory share about variables that are accessed by byte offset.
#ifndef UMBER_SRC_TRANSFORM_MEMORY_WORD_ACCESS_H_
#define UMBER_SRC_TRANSFORM_MEMORY_WORD_ACCESS_H_

#include "src/base/step_limit.h"
#include "src/transform/lowered.h"

namespace umber::transform {

// Whether the place still has its WGSL type, while its variable is an array of words.
inline bool NeedsWords(const ast::Expression* place, StepLimit& steps) {
  if (place->space < ast::AddressSpace::kWorkgroup || place->space > ast::AddressSpace::kImmediate)
    return false;
  while (const ast::Expression* parent = ParentOf(place)) {
    steps.Spend(1);
    if (place->op == ast::Op::kView) return true;
    place = parent;
  }
  const auto& variable = ast::VariableOf(place)->As<ast::ModuleVariable>();
  return variable.byte_addressed || variable.type != place->type ||
         variable.space == ast::AddressSpace::kNone;
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_MEMORY_WORD_ACCESS_H_
