// SPDX-License-Identifier: Apache-2.0
//
// The gate before each feature that belongs to an extension, and what a dialect lets through.
#ifndef UMBER_SRC_AST_EXTENSIONS_H_
#define UMBER_SRC_AST_EXTENSIONS_H_

#include <string_view>

#include "src/ast/module.h"
#include "src/base/diagnostics.h"
#include "umber/language.h"

namespace umber::ast {

// The note on an error that the wgpu dialect would not report.
inline constexpr std::string_view kDialectAdvice = "the dialect 'wgpu' accepts this, as naga does";

// Sets what the caller chose, before the module is filled.
void Configure(Module& module, ExtensionSet allowed, Dialect dialect);

// Reports that `feature` needs `extension`, unless it is enabled or, for a language extension,
// allowed. From then on it counts as present, so that one missing directive is one error.
void RequireExtension(Module& module, Extension extension, Span span, std::string_view feature,
                      Diagnostics& diagnostics);

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_EXTENSIONS_H_
