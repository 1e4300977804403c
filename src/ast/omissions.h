// SPDX-License-Identifier: Apache-2.0
//
// What syntax errors kept out of a tree, so that the resolver can check the rest without noise.
#ifndef UMBER_SRC_AST_OMISSIONS_H_
#define UMBER_SRC_AST_OMISSIONS_H_

#include "src/ast/names/symbol.h"
#include "src/base/arena.h"

namespace umber::ast {

struct Omissions {
  bool has_statements = false;  // Any of which may have been a `return` or a `break`.
  List<Symbol> names = {};      // Those that the omitted text may have declared.
  // Anything may be missing or out of place, so no further error would be trustworthy.
  bool are_unknown = false;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_OMISSIONS_H_
