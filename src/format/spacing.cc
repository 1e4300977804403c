// SPDX-License-Identifier: Apache-2.0

#include "src/format/spacing.h"

#include <algorithm>
#include <cstddef>

#include "src/format/document.h"

namespace umber::format {

bool WantsSpace(const Token& left, const Token& right) {
  // These pairs would become other tokens.
  if (left.kind == Class::kPrefix && right.kind == Class::kPrefix) {
    return left.text[0] == right.text[0] && (left.text[0] == '-' || left.text[0] == '&');
  }
  if (right.Is("."))
    return left.kind == Class::kLiteral && (right.spaces != 0 || right.starts_line);

  if (left.kind == Class::kOpen || left.kind == Class::kPrefix) return false;
  if (left.Is(".") || left.Is("::") || left.Is("@")) return false;
  if (right.kind == Class::kClose || right.kind == Class::kPostfix) return false;
  if (right.Is(",") || right.Is(";") || right.Is(":") || right.Is("::")) return false;
  if (right.kind != Class::kOpen || right.Is("{")) return true;
  return left.Is("else") || (left.kind != Class::kName && left.kind != Class::kClose);
}

std::vector<uint32_t> FindAlignments(const std::vector<Token>& tokens) {
  std::vector<uint32_t> spaces(tokens.size());
  size_t width = 0;
  size_t previous = 0;
  size_t previous_column = 0;
  for (size_t i = 1; i < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    const bool starts_anew =
        before.Is(";") || before.Is("{") || before.Is("}") || before.ends_attribute;
    width = starts_anew ? 0 : width + WidthOf(before.text);
    if (tokens[i].kind != Class::kAssign) {
      width += !starts_anew && WantsSpace(before, tokens[i]) ? 1 : 0;
      continue;
    }
    const auto gap = [&](size_t at) {
      const bool is_bare = tokens[at].comments_end == tokens[at - 1].comments_end;
      return is_bare && !tokens[at].starts_line ? std::max(tokens[at].spaces, 1U) : 1U;
    };
    if (previous != 0 && width + gap(i) == previous_column) {
      spaces[previous] = gap(previous);
      spaces[i] = gap(i);
    }
    previous = i;
    previous_column = width + gap(i);
  }
  return spaces;
}

}  // namespace umber::format
