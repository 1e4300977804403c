// SPDX-License-Identifier: Apache-2.0
//
// A `false` that FXC cannot see through.
#ifndef UMBER_SRC_WRITER_HLSL_TRANSFORMS_FXC_NEVER_H_
#define UMBER_SRC_WRITER_HLSL_TRANSFORMS_FXC_NEVER_H_

#include <algorithm>
#include <string_view>

#include "src/transform/context.h"

namespace umber::writer::hlsl {

// Defines `umber_never`, once. With `fastopt`, FXC does not work out what the loop leaves behind,
// at any optimization level. A driver that does can fold it.
inline void DefineNever(transform::Context& context) {
  constexpr std::string_view kDefinition =
      "uint umber_zero() { uint n = 2u; [fastopt] while (n != 0u) { n--; } return n; }\n"
      "static const bool umber_never = umber_zero() != 0u;";
  Vector<std::string_view>& preambles = context.lowered.preambles;
  if (std::ranges::find(preambles, kDefinition) == preambles.end()) preambles.Push(kDefinition);
}

}  // namespace umber::writer::hlsl

#endif  // UMBER_SRC_WRITER_HLSL_TRANSFORMS_FXC_NEVER_H_
