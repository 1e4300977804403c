// SPDX-License-Identifier: Apache-2.0
//
// Takes out of a lowered stage the values that do not reach the picture, and the work behind them.
#ifndef UMBER_SRC_PIPELINE_DEAD_CODE_H_
#define UMBER_SRC_PIPELINE_DEAD_CODE_H_

#include <cstdint>

#include "src/base/arena.h"
#include "src/transform/capabilities.h"
#include "src/transform/lowered.h"

namespace umber::pipeline {

// A vertex stage loses its outputs at any location but the `passed` ones, which are sorted. A
// fragment stage loses the inputs that it does not need. Resources stay declared.
void RemoveDeadCode(transform::Lowered& lowered, const transform::Capabilities& capabilities,
                    List<uint32_t> passed, Arena& arena);

}  // namespace umber::pipeline

#endif  // UMBER_SRC_PIPELINE_DEAD_CODE_H_
