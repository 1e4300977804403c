// SPDX-License-Identifier: Apache-2.0

#include "src/base/spelling.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace umber {
namespace {

constexpr size_t kLongestSpelling = 48;

// A wrong case costs 1.
constexpr uint32_t kEditCost = 4;
constexpr uint32_t kMostEdits = 3;

uint32_t SubstitutionCost(char a, char b) {
  if (a == b) return 0;
  const int lower = a | 0x20;
  return lower == (b | 0x20) && lower >= 'a' && lower <= 'z' ? 1 : kEditCost;
}

// Counts insertions, deletions, substitutions and swaps of neighbours. It looks only near the
// diagonal, so a result beyond `kMostEdits` says no more than that.
uint32_t EditDistance(std::string_view a, std::string_view b) {
  std::array<uint32_t, kLongestSpelling + 2> rows[3] = {};
  for (uint32_t j = 0; j <= b.size(); ++j) rows[0][j] = j * kEditCost;
  for (uint32_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const uint32_t first = i > kMostEdits ? i - kMostEdits : 1;
    const uint32_t last = std::min(i + kMostEdits, static_cast<uint32_t>(b.size()));
    row[first - 1] = i * kEditCost;
    row[last + 1] = (last + 1) * kEditCost;
    for (uint32_t j = first; j <= last; ++j) {
      row[j] = std::min(std::min(above[j], row[j - 1]) + kEditCost,
                        above[j - 1] + SubstitutionCost(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + kEditCost);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

// One edit is allowed for every three letters, up to three, and a few slips of case besides.
Speller::Speller(std::string_view typed)
    : typed_(typed),
      to_beat_(static_cast<uint32_t>(std::min<size_t>(typed.size() / 3, kMostEdits) + 1) *
               kEditCost) {}

void Speller::Consider(std::string_view candidate) {
  const size_t longer = std::max(typed_.size(), candidate.size());
  const size_t shorter = std::min(typed_.size(), candidate.size());
  if (longer > kLongestSpelling || (longer - shorter) * kEditCost >= to_beat_) return;
  if (budget_ == 0 || candidate == typed_) return;
  --budget_;
  const uint32_t distance = EditDistance(typed_, candidate);
  if (distance < to_beat_) {
    to_beat_ = distance;
    best_ = candidate;
  }
}

}  // namespace umber
