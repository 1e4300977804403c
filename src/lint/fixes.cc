// SPDX-License-Identifier: Apache-2.0
//
// Which fixes a tool may apply unasked. A spelling is a guess, and a conversion may lose a value or
// hide a wrong declaration, so those are left for the author to choose.
#include <algorithm>
#include <string_view>

#include "umber/lint.h"

namespace umber {
namespace {

bool IsSureSyntax(std::string_view replacement) {
  constexpr std::string_view kSpellings[] = {",",     " ->",          "&&",      "||", "alias",
                                             "const", "const_assert", "else if", "fn", "var"};
  return std::ranges::count(kSpellings, replacement) != 0 || replacement.ends_with("++") ||
         replacement.ends_with("--");
}

bool IsGuess(const Note& note) { return note.message.starts_with("did you mean"); }

}  // namespace

bool HasSureFix(const Diagnostic& diagnostic) {
  if (!diagnostic.fix) return false;
  const std::string_view replacement = diagnostic.fix->replacement;
  if (diagnostic.code == "syntax" || diagnostic.code == "reserved-word")
    return IsSureSyntax(replacement) && std::ranges::none_of(diagnostic.notes, IsGuess);
  // Whoever assigns to a pointer may have meant it to point elsewhere.
  if (diagnostic.code == "not-assignable" && replacement == "*") return false;
  // Of the mismatches, these are a missing `&`, a missing `*`, and `++` on a float.
  if (diagnostic.code == "type-mismatch")
    return replacement.find_first_of("&*") == 0 || replacement.ends_with("= 1");
  constexpr std::string_view kCodes[] = {
      "byte-order-mark",   "extension-not-enabled", "invalid-access-mode",
      "invalid-character", "invalid-interpolation", "missing-default",
      "missing-semicolon", "not-assignable",        "not-constructible"};
  return std::ranges::count(kCodes, diagnostic.code) != 0;
}

}  // namespace umber
