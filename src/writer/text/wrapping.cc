// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/wrapping.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "absl/strings/ascii.h"

namespace umber::writer::text {
namespace {

constexpr size_t kNoBreak = std::string_view::npos;

// How each byte changes the depth of brackets.
constexpr auto kDepthChange = [] {
  std::array<int, 256> change = {};
  change['('] = change['['] = change['{'] = 1;
  change[')'] = change[']'] = change['}'] = -1;
  return change;
}();

// How bad a break at `space` is, beside its depth, if it may be one. Two bytes follow it.
std::optional<int> CostOfBreak(const char* space, const char* end) {
  if (space[-1] == ',') {
    // The comma of array<float, 2> is no place for one.
    const char* after = std::find_if_not(space + 1, end - 1, absl::ascii_isdigit);
    return after != space + 1 && *after == '>' ? std::nullopt : std::optional(0);
  }
  if (space[2] != ' ' && space[2] != space[1]) return std::nullopt;
  switch (space[1]) {
    case '*':
    case '/':
    case '%': return 2;
    case '+':
    case '-':
    case '&':
    case '|':
    case '^':
    case '?':
    case ':':
    case '<':
    case '>': return 1;
    default: return std::nullopt;
  }
}

// The space at which to break `line` so that it takes at most `width` columns, or else the first
// after that. A break in the first third would gain too little.
size_t BestBreak(std::string_view line, size_t width) {
  const size_t last_space = line.rfind(' ', line.size() - 3);
  if (last_space == kNoBreak) return kNoBreak;
  size_t best = kNoBreak;
  int best_cost = std::numeric_limits<int>::max();
  int depth = 0;
  for (size_t at = width / 3; at <= last_space; ++at) {
    for (; line[at] != ' '; ++at) depth += kDepthChange[static_cast<uint8_t>(line[at])];
    if (at > width && best != kNoBreak) break;
    if (3 * depth > best_cost) continue;
    const std::optional<int> cost = CostOfBreak(&line[at], line.data() + line.size());
    if (cost && 3 * depth + *cost <= best_cost) {
      best = at;
      best_cost = 3 * depth + *cost;
    }
  }
  return best;
}

void AppendLine(std::string_view line, Buffer& out) {
  const std::string_view indent = line.substr(0, line.find_first_not_of(' '));
  constexpr std::string_view kMoreIndent = "    ";
  constexpr size_t kNarrowest = 60;
  size_t width = kWidestLine;
  const bool stays_whole = line.size() <= width || line[0] == '#' || line.find("//") != kNoBreak;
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
  for (size_t end = 0; (end = text.find('\n')) != kNoBreak; text.remove_prefix(end + 1)) {
    AppendLine(text.substr(0, end), out);
    out << '\n';
  }
  AppendLine(text, out);
}

}  // namespace umber::writer::text
