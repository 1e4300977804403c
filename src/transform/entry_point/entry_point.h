// SPDX-License-Identifier: Apache-2.0
//
// The wrapper that turns the author's entry point into an ordinary function.
#ifndef UMBER_SRC_TRANSFORM_ENTRY_POINT_ENTRY_POINT_H_
#define UMBER_SRC_TRANSFORM_ENTRY_POINT_ENTRY_POINT_H_

#include "src/transform/context.h"

namespace umber::transform {

// Builds the wrapper around `inner`, the clone of the entry point, as the last function.
void BuildEntryPoint(Context& context, const ast::Function& inner);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ENTRY_POINT_ENTRY_POINT_H_
