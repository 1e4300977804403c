// SPDX-License-Identifier: Apache-2.0
//
// Uniformity analysis: proves that collective operations run in uniform control flow.
#ifndef UMBER_SRC_RESOLVER_UNIFORMITY_UNIFORMITY_H_
#define UMBER_SRC_RESOLVER_UNIFORMITY_UNIFORMITY_H_

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber::resolver {

// The functions among `ordered` have resolved without an error, and follow all their callees.
void AnalyzeUniformity(const ast::Module& module, List<const ast::Declaration*> ordered,
                       Arena& arena, Diagnostics& diagnostics);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_UNIFORMITY_UNIFORMITY_H_
