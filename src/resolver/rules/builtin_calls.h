// SPDX-License-Identifier: Apache-2.0
//
// The rules for calls of builtin functions that their signatures do not express.
#ifndef UMBER_SRC_RESOLVER_RULES_BUILTIN_CALLS_H_
#define UMBER_SRC_RESOLVER_RULES_BUILTIN_CALLS_H_

#include "src/ast/expression.h"
#include "src/ast/module.h"
#include "src/base/diagnostics.h"

namespace umber::resolver {

// Checks the extension that the function needs, the arguments that must be const-expressions, and
// the types that it views. `call` has its op, type and converted arguments, and is not yet
// folded. Returns false if the call is unusable.
bool CheckBuiltinCall(const ast::Call& call, const ast::Module& module, Diagnostics& diagnostics);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RULES_BUILTIN_CALLS_H_
