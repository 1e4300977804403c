// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/wrapping.h"

#include <algorithm>
#include <limits>

namespace umber::writer::text {
namespace {

constexpr size_t kNoBreak = std::string_view::npos;

// As what follows the comma of array<float, 2> does.
bool EndsTemplateList(std::string_view text) {
  const size_t end = text.find_first_not_of("0123456789");
  return end != 0 && end != kNoBreak && text[end] == '>';
}

// The space at which to break `line` so that it takes at most `width` columns, or else the first
// after that. A break in the first third would gain too little.
size_t BestBreak(std::string_view line, size_t width) {
  size_t best = kNoBreak;
  int best_cost = std::numeric_limits<int>::max();
  int depth = 0;
  for (size_t at = width / 3; at + 2 < line.size() && (at <= width || best == kNoBreak); ++at) {
    const char c = line[at];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (c != ' ' || EndsTemplateList(line.substr(at + 1))) continue;
    int cost = 3 * depth;
    if (line[at - 1] != ',') {
      const char next = line[at + 1];
      const bool is_operator = line[at + 2] == ' ' || line[at + 2] == next;
      if (!is_operator || std::string_view("+-*/%&|^?:<>").find(next) == kNoBreak) continue;
      cost += next == '*' || next == '/' || next == '%' ? 2 : 1;
    }
    if (cost <= best_cost) {
      best = at;
      best_cost = cost;
    }
  }
  return best;
}

void AppendLongLine(std::string_view line, Buffer& out) {
  const std::string_view indent = line.substr(0, line.find_first_not_of(' '));
  constexpr std::string_view kMoreIndent = "    ";
  constexpr size_t kNarrowest = 60;
  size_t width = kWidestLine;
  const bool stays_whole = line[0] == '#' || line.find("//") != kNoBreak;
  while (!stays_whole && line.size() > width) {
    const size_t at = BestBreak(line, width);
    if (at == kNoBreak) break;
    out << line.substr(0, at) << '\n' << indent << kMoreIndent;
    line.remove_prefix(at + 1);
    width = kWidestLine - std::min(indent.size() + kMoreIndent.size(), kWidestLine - kNarrowest);
  }
  out << line;
}

}  // namespace

void AppendWrapped(std::string_view text, Buffer& out) {
  // A search backwards from the widest column skips several short lines at once.
  size_t begin = 0;
  while (text.size() - begin > kWidestLine) {
    const size_t last = text.substr(begin, kWidestLine + 1).rfind('\n');
    if (last != kNoBreak) {
      begin += last + 1;
      continue;
    }
    const size_t end = std::min(text.find('\n', begin), text.size());
    out << text.substr(0, begin);
    AppendLongLine(text.substr(begin, end - begin), out);
    text.remove_prefix(end);
    begin = 0;
  }
  out << text;
}

}  // namespace umber::writer::text
