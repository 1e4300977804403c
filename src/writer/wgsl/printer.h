// SPDX-License-Identifier: Apache-2.0
//
// Prints a source tree as WGSL. It reads only what a reader puts in the tree, so the tree may come
// from any reader, and may be resolved or not. Parsing the text gives the same tree again.
#ifndef UMBER_SRC_WRITER_WGSL_PRINTER_H_
#define UMBER_SRC_WRITER_WGSL_PRINTER_H_

#include <cstdint>
#include <string_view>

#include "src/ast/module.h"
#include "src/base/arena.h"

namespace umber::writer::wgsl {

enum class Layout : uint8_t {
  kReadable,  // Indented, and with the parentheses that the author put around operands.
  kCompact,   // Without any blankspace or parentheses that the grammar can do without.
};

// The text lies in `arena`.
std::string_view Print(const ast::Module& module, Layout layout, Arena& arena);

}  // namespace umber::writer::wgsl

#endif  // UMBER_SRC_WRITER_WGSL_PRINTER_H_
