// SPDX-License-Identifier: Apache-2.0
//
// For results, which leave the arena in standard containers. Those cannot fail gently.
#ifndef UMBER_SRC_BASE_HEADROOM_H_
#define UMBER_SRC_BASE_HEADROOM_H_

#include <cstddef>
#include <cstdlib>

#include "src/base/arena.h"

namespace umber {

// Abandons the arena unless the heap has `bytes` to give right now.
inline void RequireHeadroom(Arena& arena, size_t bytes) {
  constexpr size_t kSmall = size_t{64} << 10;
  if (bytes <= kSmall) return;
  void* volatile probe = std::malloc(bytes);
  if (probe == nullptr) arena.Abandon(Failure::kOutOfMemory);
  std::free(probe);
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_HEADROOM_H_
