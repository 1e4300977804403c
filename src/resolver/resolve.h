// SPDX-License-Identifier: Apache-2.0
//
// The resolver: types, validates and folds a parsed module, in place.
#ifndef UMBER_SRC_RESOLVER_RESOLVE_H_
#define UMBER_SRC_RESOLVER_RESOLVE_H_

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber::resolver {

// The module is valid if `diagnostics` has no errors afterwards.
void Resolve(ast::Module& module, const ast::Omissions& omissions, Arena& arena,
             Diagnostics& diagnostics);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RESOLVE_H_
