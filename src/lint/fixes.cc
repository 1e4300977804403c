// SPDX-License-Identifier: Apache-2.0
//
// Which fixes a tool may apply unasked. A spelling is a guess, and a conversion may lose a value or
// hide a wrong declaration, so those are left for the author to choose.
#include <algorithm>
#include <string_view>

#include "umber/lint.h"

namespace umber {

bool HasSureFix(const Diagnostic& diagnostic) {
  if (!diagnostic.fix) return false;
  // Of the mismatches, these are a missing `&` and a missing `*`.
  if (diagnostic.code == "type-mismatch")
    return diagnostic.fix->replacement.find_first_of("&*") == 0;
  constexpr std::string_view kCodes[] = {
      "byte-order-mark",   "extension-not-enabled", "invalid-access-mode", "invalid-character",
      "missing-semicolon", "not-assignable",        "not-constructible"};
  return std::ranges::count(kCodes, diagnostic.code) != 0;
}

}  // namespace umber
