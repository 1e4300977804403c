// SPDX-License-Identifier: Apache-2.0
//
// Text as the key of a `Map`.
#ifndef UMBER_SRC_BASE_TEXT_KEY_H_
#define UMBER_SRC_BASE_TEXT_KEY_H_

#include <cstdint>
#include <string_view>

#include "src/base/map.h"

namespace umber {

// The text must last as long as the map.
struct TextKey {
  std::string_view text;

  friend bool operator==(const TextKey&, const TextKey&) = default;
  friend uint64_t Hash(TextKey key) { return HashText(key.text); }
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_TEXT_KEY_H_
