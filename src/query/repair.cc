// SPDX-License-Identifier: Apache-2.0

#include "src/query/repair.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/query/source.h"

namespace umber::query {
namespace {

// Each round parses the file again.
constexpr int kMostRepairs = 16;

// Writes `mark` over the blank at `offset`, or at the end. Returns whether there was room.
bool PutMark(char mark, size_t offset, std::string& text) {
  if (offset < text.size() &&
      std::string_view(" \t\r\n").find(text[offset]) == std::string_view::npos)
    return false;
  text.replace(offset, 1, 1, mark);
  return true;
}

// Closes the innermost brace that is open where a function or structure begins, or the text ends.
bool CloseBrace(const Source& source, std::string& text) {
  size_t depth = 0;
  size_t last_boundary = 0;
  bool in_header = false;
  for (size_t i = 0; i < source.tokens.size(); ++i) {
    const std::string_view token = source.TokenText(i);
    // The braces of a conditional block hold declarations, and those of an import hold names.
    depth += token == "{" && (depth != 0 || in_header) ? 1 : 0;
    depth -= token == "}" && depth != 0 ? 1 : 0;
    const bool starts_item = token == "fn" || token == "struct";
    if (depth != 0 && starts_item) return PutMark('}', source.tokens[last_boundary].span.end, text);
    in_header = !source.IsBoundary(i) && (in_header || starts_item);
    if (source.IsBoundary(i)) last_boundary = i;
  }
  if (depth == 0 && source.TokenText(source.OpenBracketBefore(source.tokens.size())) != "{")
    return false;
  text += "\n}";
  return true;
}

// Blanks out the tokens from the start of the statement that holds `first`, up to `end`.
bool Drop(const Source& source, size_t first, size_t end, std::string& text) {
  first = source.StatementStart(first);
  end = std::min(end, source.tokens.size());
  if (first >= end) return false;
  std::fill(text.begin() + source.tokens[first].span.begin,
            text.begin() + source.tokens[end - 1].span.end, ' ');
  return true;
}

// Drops the statement that holds this token, as far as the end of its line. Braces stay.
bool DropStatement(const Source& source, size_t at, std::string& text) {
  const bool is_first = at == 0 || source.IsBoundary(at - 1);
  size_t end = at;
  while (end < source.tokens.size() && !source.IsBoundary(end) &&
         ((is_first && end == at) || !source.StartsLine(end))) {
    ++end;
  }
  return Drop(source, at, end, text);
}

// Drops what cannot stand without a part that is gone: the header of a `for`, an empty `switch` or
// structure, or a function's body.
bool DropRemains(const Source& source, size_t at, std::string& text) {
  const size_t open = source.OpenBracketBefore(at);
  size_t end = at;
  if (source.TokenText(open) == "(") {
    while (end < source.tokens.size() && source.TokenText(end).find_first_of("{}") != 0) ++end;
    return Drop(source, open, end, text);
  }
  if (source.TokenText(at) != "{")
    return at != 0 && open == at - 1 && Drop(source, open, at + 1, text);
  for (size_t depth = 0; end < source.tokens.size() && (end == at || depth != 0); ++end) {
    depth += source.TokenText(end) == "{" ? 1 : 0;
    depth -= source.TokenText(end) == "}" ? 1 : 0;
  }
  return Drop(source, at, end, text);
}

// Changes `text` so that the parser may get past its first error.
bool Repair(const Source& source, std::string& text) {
  for (const Diagnostic& error : source.parsed.diagnostics) {
    // A brace is closed last, since what is broken inside it would swallow the new one.
    if (link::FitsGrammar(error) || error.code == "unclosed-brace") continue;
    if (error.code == "missing-semicolon" && PutMark(';', error.range.end.offset, text))
      return true;
    const size_t at = source.TokensBefore(error.range.start.offset);
    if (DropStatement(source, at, text) || DropRemains(source, at, text)) return true;
  }
  return CloseBrace(source, text);
}

}  // namespace

std::string Repaired(const std::string& text) {
  std::string repaired = text;
  for (int round = 0; round < kMostRepairs; ++round) {
    const Source source("", repaired);
    if (source.parsed.parses) return repaired;
    if (!Repair(source, repaired)) break;
  }
  return text;
}

}  // namespace umber::query
