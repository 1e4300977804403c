// SPDX-License-Identifier: Apache-2.0
//
// The gate before each feature that belongs to an extension.
#ifndef UMBER_SRC_RESOLVER_RULES_EXTENSIONS_H_
#define UMBER_SRC_RESOLVER_RULES_EXTENSIONS_H_

#include <string_view>

#include "src/ast/module.h"
#include "src/base/diagnostics.h"
#include "src/base/span.h"
#include "umber/language.h"

namespace umber::resolver {

// Reports that `feature` needs `extension`, unless it is enabled or, for a language extension,
// allowed. From then on it counts as present, so that one missing directive is one error.
void RequireExtension(const ast::Module& module, Extension extension, Span span,
                      std::string_view feature, Diagnostics& diagnostics);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_RULES_EXTENSIONS_H_
