// SPDX-License-Identifier: Apache-2.0
//
// What a function statically accesses, through any depth of calls.
#ifndef UMBER_SRC_AST_REACH_H_
#define UMBER_SRC_AST_REACH_H_

#include "src/ast/declaration.h"
#include "src/base/arena.h"

namespace umber::ast {

struct ReachedFunction {
  const Function* function;
  // How it was first reached: the index of its caller, and the call. Unset for the first.
  uint32_t caller;
  Span call;
};

struct ReachedVariable {
  const ModuleVariable* variable;
  uint32_t user;  // The index of the first function that needs it.
  Span use;
};

// Both lists are in breadth-first order, and `functions` starts with the root.
struct Reach {
  List<ReachedFunction> functions;
  List<ReachedVariable> variables;  // `var`s and overrides.
};

// Takes time in proportion to what is reached, not to the module.
Reach ReachOf(const Function& root, Arena& arena);

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_REACH_H_
