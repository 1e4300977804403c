// SPDX-License-Identifier: Apache-2.0

#include "fuzzers/spirv_mutator.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

namespace umber::fuzz {
namespace {

using SpirvInstruction = std::vector<uint32_t>;

constexpr size_t kSpirvHeader = 5;
constexpr uint32_t kOpcodeBits = 0xFFFF;

// Runs of opcodes whose operands are alike.
constexpr std::pair<uint32_t, uint32_t> kOpcodeFamilies[] = {
    {41, 52},   {65, 66},   {87, 107},  {109, 124}, {126, 152}, {154, 191},
    {194, 205}, {207, 215}, {227, 242}, {249, 255}, {333, 366}};
constexpr uint32_t kEdgeWords[] = {0,  1,  2,  3,          4,          12,         16,
                                   31, 32, 64, 0x7F800000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};

void MutateOnce(std::vector<SpirvInstruction>& all, uint32_t& bound, Random& random) {
  const size_t at = random.Below(all.size());
  SpirvInstruction& own = all[at];
  // Most useful operands are those of a neighbour, or of an instruction of the same kind.
  size_t near = std::min(all.size() - 1, at - std::min<size_t>(at, 12) + random.Below(16));
  for (int tries = random.OneIn(2) ? 32 : 0; tries > 0; --tries) {
    const size_t other = random.Below(all.size());
    if (all[other][0] == own[0]) near = other;
  }
  const SpirvInstruction other = all[near];
  const size_t operand = own.size() > 1 ? 1 + random.Below(own.size() - 1) : 0;
  const auto place = all.begin() + static_cast<ptrdiff_t>(at);
  switch (random.Below(10)) {
    case 0:
      if (all.size() > 1) all.erase(place);
      return;
    case 1: {
      SpirvInstruction copy = other;
      if (copy.size() > 3) copy[2] = bound++;
      all.insert(place, copy);
      return;
    }
    case 2: all[near] = std::exchange(own, other); return;
    case 3:
      for (const auto& [first, last] : kOpcodeFamilies) {
        if (own[0] < first || own[0] > last) continue;
        own[0] = first + static_cast<uint32_t>(random.Below(last - first + 1));
        return;
      }
      return;
    case 4:
      random.OneIn(2) && own.size() > 1 ? own.pop_back() : own.push_back(other.back());
      return;
    default: break;
  }
  if (operand == 0) return;
  switch (random.Below(5)) {
    case 0: own[operand] = kEdgeWords[random.Below(std::size(kEdgeWords))]; return;
    case 1: own[operand] = static_cast<uint32_t>(random.Below(std::max(bound, 1U))); return;
    case 2: own[operand] = other[std::min<size_t>(2, other.size() - 1)]; return;
    default: own[operand] = other[std::min(operand, other.size() - 1)];
  }
}

}  // namespace

bool MutateSpirv(std::vector<uint32_t>& words, Random& random) {
  if (words.size() <= kSpirvHeader) return false;
  std::vector<SpirvInstruction> all;
  for (size_t at = kSpirvHeader; at < words.size();) {
    const size_t size = words[at] >> 16;
    if (size == 0 || size > words.size() - at) return false;
    all.emplace_back(&words[at], &words[at] + size).front() &= kOpcodeBits;
    at += size;
  }
  do MutateOnce(all, words[3], random);
  while (random.OneIn(3));
  words.resize(kSpirvHeader);
  for (SpirvInstruction& each : all) {
    each[0] |= static_cast<uint32_t>(each.size()) << 16;
    words.insert(words.end(), each.begin(), each.end());
  }
  return true;
}

}  // namespace umber::fuzz
