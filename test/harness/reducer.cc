// SPDX-License-Identifier: Apache-2.0
#include "test/harness/reducer.h"

#include <algorithm>

namespace umber::test {
namespace {

// The end of the first line from `begin` on at which all its braces are closed.
size_t EndOfUnit(const std::string& source, size_t begin) {
  int depth = 0;
  for (size_t at = begin; at < source.size(); ++at) {
    depth += source[at] == '{' ? 1 : source[at] == '}' ? -1 : 0;
    if (depth < 0) return begin;
    if (depth == 0 && source[at] == '\n') return at + 1;
  }
  return source.size();
}

// `source` with the body of an `if` in place of the unit, or empty if the unit is something else.
std::string WithoutIf(const std::string& source, size_t begin, size_t end) {
  const std::string unit = source.substr(begin, end - begin);
  if (!unit.starts_with("if ") || !unit.ends_with("\n}\n")) return {};
  const size_t body = unit.find('\n') + 1;
  return source.substr(0, begin) + unit.substr(body, unit.size() - 2 - body) + source.substr(end);
}

}  // namespace

std::string Reduce(const std::string& source,
                   absl::FunctionRef<bool(const std::string&)> still_fails) {
  std::string best = source;
  for (size_t before = 0; before != best.size();) {
    before = best.size();
    for (size_t begin = 0; begin < best.size();) {
      const size_t end = EndOfUnit(best, begin);
      const std::string candidate = best.substr(0, begin) + best.substr(end);
      if (end != begin && still_fails(candidate)) {
        best = candidate;
      } else if (const std::string bare = WithoutIf(best, begin, end);
                 !bare.empty() && still_fails(bare)) {
        best = bare;
      } else {
        begin = std::min(best.find('\n', begin), best.size()) + 1;
      }
    }
  }
  return best;
}

}  // namespace umber::test
