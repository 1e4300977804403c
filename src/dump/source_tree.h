// SPDX-License-Identifier: Apache-2.0
//
// Prints a resolved module as an indented tree, for people.
#ifndef UMBER_SRC_DUMP_SOURCE_TREE_H_
#define UMBER_SRC_DUMP_SOURCE_TREE_H_

#include <string_view>

#include "src/ast/module.h"
#include "src/base/arena.h"

namespace umber::ast {

std::string_view Dump(const Module& module, Arena& arena);

}  // namespace umber::ast

#endif  // UMBER_SRC_DUMP_SOURCE_TREE_H_
