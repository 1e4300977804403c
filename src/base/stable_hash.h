// SPDX-License-Identifier: Apache-2.0
//
// A hash for values that are stored or printed. Those of map.h change from run to run.
#ifndef UMBER_SRC_BASE_STABLE_HASH_H_
#define UMBER_SRC_BASE_STABLE_HASH_H_

#include <cstdint>
#include <string_view>

namespace umber {

// FNV-1a. To hash a text in pieces, pass the hash of those before as `hash`.
constexpr uint64_t StableHash(std::string_view text, uint64_t hash = 0xCBF29CE484222325) {
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  return hash;
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_STABLE_HASH_H_
