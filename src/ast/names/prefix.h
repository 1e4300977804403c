// SPDX-License-Identifier: Apache-2.0
//
// The start of a name as two words, which is how names are hashed and mostly how they are compared.
#ifndef UMBER_SRC_AST_NAMES_PREFIX_H_
#define UMBER_SRC_AST_NAMES_PREFIX_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace umber::ast {

// The first sixteen bytes of a name as they lie in memory, padded with zeros.
struct NamePrefix {
  static constexpr size_t kBytes = 16;

  static constexpr NamePrefix Of(std::string_view text) {
    std::array<char, kBytes> bytes = {};
    if (text.size() >= kBytes) {
      std::copy_n(text.data(), kBytes, bytes.data());  // A copy of a fixed size takes no call.
    } else {
      std::copy_n(text.data(), text.size(), bytes.data());
    }
    return std::bit_cast<NamePrefix>(bytes);
  }

  uint64_t low = 0;
  uint64_t high = 0;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_NAMES_PREFIX_H_
