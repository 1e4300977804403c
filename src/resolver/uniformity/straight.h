// SPDX-License-Identifier: Apache-2.0
//
// A quick test that spares many shaders the analysis. A fragment shader often samples its textures
// in straight-line code, before anything can return early, and then no requirement can fail.
#ifndef UMBER_SRC_RESOLVER_UNIFORMITY_STRAIGHT_H_
#define UMBER_SRC_RESOLVER_UNIFORMITY_STRAIGHT_H_

#include "src/ast/declaration.h"

namespace umber::resolver::uniformity {

// Whether the function makes each collective call in the control flow of its own start, and needs
// no uniform argument. If that holds of all functions, the flow at each such call is that of an
// entry point's start, which is uniform.
bool IsStraight(const ast::Function& function);

}  // namespace umber::resolver::uniformity

#endif  // UMBER_SRC_RESOLVER_UNIFORMITY_STRAIGHT_H_
