// SPDX-License-Identifier: Apache-2.0
//
// Zeroes large function and private arrays in a loop. Drivers expand one initializer into a store
// for each scalar, and can then take minutes to compile them.
//
//   var t: array<vec4f, 500> = array<vec4f, 500>();   =>
//     var t: array<vec4f, 500>;
//     for (var i = 0u; i < 500; i += 1) { t[i] = vec4f(); }
#ifndef UMBER_SRC_WRITER_SPIRV_TRANSFORMS_ZEROING_LOOPS_H_
#define UMBER_SRC_WRITER_SPIRV_TRANSFORMS_ZEROING_LOOPS_H_

#include "src/transform/transform.h"

namespace umber::writer::spirv {

void AddZeroingLoops(transform::Context& context);

}  // namespace umber::writer::spirv

#endif  // UMBER_SRC_WRITER_SPIRV_TRANSFORMS_ZEROING_LOOPS_H_
