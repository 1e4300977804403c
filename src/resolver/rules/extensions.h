// SPDX-License-Identifier: Apache-2.0
//
// The gate before each feature that belongs to an extension.
#ifndef UMBER_SRC_RESOLVER_RULES_EXTENSIONS_H_
#define UMBER_SRC_RESOLVER_RULES_EXTENSIONS_H_

#include <string_view>

#include "src/ast/extensions.h"
#include "src/ast/module.h"
#include "src/base/diagnostics.h"
#include "src/base/span.h"
#include "src/resolver/mutable.h"
#include "umber/language.h"

namespace umber::resolver {

inline void RequireExtension(const ast::Module& module, Extension extension, Span span,
                             std::string_view feature, Diagnostics& diagnostics) {
  ast::RequireExtension(Mutable(module), extension, span, feature, diagnostics);
}

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RULES_EXTENSIONS_H_
