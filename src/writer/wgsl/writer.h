// SPDX-License-Identifier: Apache-2.0
//
// The WGSL writer. Unlike the others, it prints the resolved module and not the lowered form: what
// comes out is what the author wrote, less comments and layout.
#ifndef UMBER_SRC_WRITER_WGSL_WRITER_H_
#define UMBER_SRC_WRITER_WGSL_WRITER_H_

#include <string_view>

#include "src/ast/declaration.h"
#include "src/ast/module.h"
#include "src/ast/value.h"
#include "src/base/arena.h"
#include "umber/options.h"

namespace umber::writer::wgsl {

// How the output differs from the module.
struct Changes {
  // If set, only what it reaches is printed, and it has this name.
  const ast::Function* entry_point = nullptr;
  std::string_view entry_point_name;
  // Empty, or by `Declaration::id`. An override with a value becomes a `const`.
  List<const ast::Value*> override_values;
  List<BindingMapping> bindings;
  bool rename = false;  // All but the names that a host uses: entry points and overrides.
  bool compact = false;

  const ast::Value* ValueOf(const ast::Declaration& declaration) const {
    return override_values.empty() ? nullptr : override_values[declaration.id];
  }
};

// The text lies in `arena`.
std::string_view Write(const ast::Module& module, const Changes& changes, Arena& arena);

}  // namespace umber::writer::wgsl

#endif  // UMBER_SRC_WRITER_WGSL_WRITER_H_
