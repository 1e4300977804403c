// SPDX-License-Identifier: Apache-2.0
//
// Extensions by name.
#include <iterator>

#include "src/ast/names/enumerants.h"
#include "umber/named_options.h"

namespace umber {

std::string_view ExtensionName(Extension extension) {
  const auto index = static_cast<size_t>(extension);
  return index < std::size(ast::kExtensionNames) ? ast::kExtensionNames[index] : "";
}

std::optional<Extension> FindExtension(std::string_view name) {
  for (size_t i = 0; i < std::size(ast::kExtensionNames); ++i) {
    if (ast::kExtensionNames[i] == name) return static_cast<Extension>(i);
  }
  return std::nullopt;
}

}  // namespace umber
