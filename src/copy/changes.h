// SPDX-License-Identifier: Apache-2.0
//
// The changes that the public transforms make to a module, in one copy of it.
#ifndef UMBER_SRC_COPY_CHANGES_H_
#define UMBER_SRC_COPY_CHANGES_H_

#include <string_view>

#include "src/ast/module.h"
#include "src/ast/types/value.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "umber/options.h"

namespace umber::copy {

struct Changes {
  // If set, only what it reaches is kept.
  const ast::Function* entry_point = nullptr;
  std::string_view entry_point_name = {};  // Empty, or an identifier to replace its own.
  // Empty, or by `Declaration::id`. An override with a value becomes a `const`.
  List<const ast::Value*> override_values = {};
  List<BindingMapping> bindings = {};
  bool rename = false;  // All but the names that a host uses: entry points and overrides.

  const ast::Value* ValueOf(const ast::Declaration& declaration) const {
    return override_values.empty() ? nullptr : override_values[declaration.id];
  }
};

// `from` is resolved. `to` is empty before, and ready for the resolver after.
void CopyWithChanges(const ast::Module& from, const Changes& changes, ast::Module& to, Arena& arena,
                     Diagnostics& diagnostics);

}  // namespace umber::copy

#endif  // UMBER_SRC_COPY_CHANGES_H_
