// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/rules/extensions.h"

#include "src/resolver/mutable.h"

namespace umber::resolver {

void RequireExtension(const ast::Module& module, Extension extension, Span span,
                      std::string_view feature, Diagnostics& diagnostics) {
  ExtensionSet& present = Mutable(ast::NeedsEnable(extension) ? module.enabled : module.allowed);
  if (present.Has(extension)) return;
  const std::string_view name = ast::NameOf(ast::kExtensionNames, extension);
  if (module.allowed.Has(extension)) {
    diagnostics.Error(span, "extension-not-enabled", "'{}' needs 'enable {};'", feature, name)
        .Fix({0, 0}, "enable {};\n", name);
  } else {
    diagnostics.Error(span, "extension-not-allowed",
                      "'{}' needs the extension '{}', which is not allowed here", feature, name);
  }
  present.Add(extension);
}

}  // namespace umber::resolver
