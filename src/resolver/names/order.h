// SPDX-License-Identifier: Apache-2.0
//
// Module scope: which declaration each name means, and an order in which to resolve them.
#ifndef UMBER_SRC_RESOLVER_NAMES_ORDER_H_
#define UMBER_SRC_RESOLVER_NAMES_ORDER_H_

#include "src/ast/module.h"
#include "src/ast/names/symbol.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber::resolver {

// By symbol: the module-scope declaration of that name, or null. Reports names declared twice.
// An `omitted` name that has none gets a stand-in, which is ordered after every declaration.
List<const ast::Declaration*> DeclareModuleScope(const ast::Module& module,
                                                 List<ast::Symbol> omitted, Arena& arena,
                                                 Diagnostics& diagnostics);

// Sets `Module::ordered` and each `Declaration::order`, and reports cycles. Only a mention that
// closes a cycle then names a declaration that is not ordered before its own.
void OrderDeclarations(ast::Module& module, List<const ast::Declaration*> scope, Arena& arena,
                       Diagnostics& diagnostics);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_NAMES_ORDER_H_
