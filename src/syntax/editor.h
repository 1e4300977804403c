// SPDX-License-Identifier: Apache-2.0
//
// Makes the edits of a `Rewrite`.
#ifndef UMBER_SRC_SYNTAX_EDITOR_H_
#define UMBER_SRC_SYNTAX_EDITOR_H_

#include <optional>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/syntax/index.h"
#include "src/syntax/plan.h"

namespace umber::syntax {

// Fills `module` with an edited copy of the program of `index`, whose files it already has. Returns
// nothing after an error.
std::optional<ast::Omissions> MakeEdits(const Index& index, List<Edit> edits, ast::Module& module,
                                        Arena& arena, Diagnostics& diagnostics);

}  // namespace umber::syntax

#endif  // UMBER_SRC_SYNTAX_EDITOR_H_
