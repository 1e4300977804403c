// SPDX-License-Identifier: Apache-2.0
#ifndef UMBER_SRC_TRANSFORM_ROBUSTNESS_INDEX_CLAMPS_H_
#define UMBER_SRC_TRANSFORM_ROBUSTNESS_INDEX_CLAMPS_H_

#include "src/ast/expression.h"
#include "umber/options.h"

namespace umber::transform {

// Whether the options leave the indices of this runtime-sized array to the device.
bool IsGuardedByDevice(const Options& options, const ast::Expression* array);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ROBUSTNESS_INDEX_CLAMPS_H_
