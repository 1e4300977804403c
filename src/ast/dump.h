// SPDX-License-Identifier: Apache-2.0
//
// Prints a resolved module as an indented tree, for people.
#ifndef UMBER_SRC_AST_DUMP_H_
#define UMBER_SRC_AST_DUMP_H_

#include <string>

#include "src/ast/module.h"

namespace umber::ast {

std::string Dump(const Module& module);

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_DUMP_H_
