// SPDX-License-Identifier: Apache-2.0
//
// The reader: source text to a syntax tree.
#ifndef UMBER_SRC_READER_READER_H_
#define UMBER_SRC_READER_READER_H_

#include <optional>
#include <string_view>

#include "src/ast/module.h"
#include "src/ast/omissions.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"

namespace umber::reader {

// Copies `source` into the arena and fills in `module`, whose `allowed` is set. Returns what syntax
// errors kept out of the tree, or nothing if the rest is not fit to resolve.
std::optional<ast::Omissions> Read(std::string_view source, ast::Module& module, Arena& arena,
                                   Diagnostics& diagnostics);

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_READER_H_
