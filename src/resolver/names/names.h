// SPDX-License-Identifier: Apache-2.0
//
// Words the errors about names, and guesses what the author meant.
#ifndef UMBER_SRC_RESOLVER_NAMES_NAMES_H_
#define UMBER_SRC_RESOLVER_NAMES_NAMES_H_

#include <cstdint>
#include <string_view>

#include "src/ast/module.h"
#include "src/base/diagnostics.h"

namespace umber::resolver {

// What the context of a name asks for.
enum class Wanted : uint8_t { kValue, kType, kCallee, kAddressSpace, kAccess, kTexelFormat };

// The first or last `bytes` of a span, or all of one that is shorter, as a built node's may be.
constexpr Span Head(Span span, size_t bytes) {
  return span.end - span.begin > bytes ? Span{span.begin, span.begin + static_cast<uint32_t>(bytes)}
                                       : span;
}
constexpr Span Tail(Span span, size_t bytes) {
  return span.end - span.begin > bytes ? Span{span.end - static_cast<uint32_t>(bytes), span.end}
                                       : span;
}

// These two begin with "a" or "an".
std::string_view DescribeWanted(Wanted wanted);
std::string_view DescribeKind(ast::DeclarationKind kind);

// `function` is null at module scope. `locals` are its declarations in scope, outermost first.
void ReportUnknownName(const ast::Identifier& name, Wanted wanted, const ast::Function* function,
                       List<const ast::Variable*> locals, const ast::Module& module,
                       Diagnostics& diagnostics);

// For a name that is declared or predeclared as something else.
void ReportWrongKind(const ast::Identifier& name, Wanted wanted, const ast::Module& module,
                     Diagnostics& diagnostics);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_NAMES_NAMES_H_
