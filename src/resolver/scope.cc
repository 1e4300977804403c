// SPDX-License-Identifier: Apache-2.0
//
// Declaration and scope: binds names to module-scope declarations, and records static access.

#include "src/resolver/resolver.h"

namespace umber::resolver {

void Resolver::AddUse(const ast::ModuleVariable& variable, Span span) {
  if (IsFirstMention(variable)) uses_.Push({&variable, span});
}

void Resolver::AddCall(const ast::Function& callee, Span span) {
  if (IsFirstMention(callee)) calls_.Push({&callee, span});
}

// Reports an expression that is not what its context wants. A name has been looked up.
void Resolver::ReportName(const Expression& expression, Wanted wanted) {
  const ast::Identifier* name = AsName(expression);
  if (name == nullptr) {
    diagnostics_.Error(expression.span, "wrong-kind-of-name", "expected {}, not an expression",
                       DescribeWanted(wanted));
    return;
  }
  if (name->declaration != nullptr && IsUnusable(*name->declaration)) return;
  const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name->symbol);
  if (name->declaration != nullptr || predeclared.denotes != ast::Denotes::kNothing) {
    ReportWrongKind(*name, wanted, module_, diagnostics_);
  } else if (!EarlierClaim({unknown_names_scope_, IndexOf(name->symbol)}, name->span)) {
    ReportUnknownName(*name, wanted, function_, locals_.list(), module_, diagnostics_);
  }
}

void Resolver::ReportTemplateList(const ast::Identifier& name) {
  const std::string_view text = symbols_.TextOf(name.symbol);
  diagnostics_.Error(name.span, "template-arguments", "'{}' takes no template arguments", text)
      .Fix(name.span, text);
}

}  // namespace umber::resolver
