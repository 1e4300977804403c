// SPDX-License-Identifier: Apache-2.0
//
// Finds the name that a misspelt one most likely stands for.
#ifndef UMBER_SRC_BASE_SPELLING_H_
#define UMBER_SRC_BASE_SPELLING_H_

#include <cstdint>
#include <string_view>

namespace umber {

class Speller {
 public:
  explicit Speller(std::string_view typed);

  // Of two candidates that are as near, the first wins.
  void Consider(std::string_view candidate);

  // Empty if nothing was near enough.
  std::string_view best() const { return best_; }

 private:
  std::string_view typed_;
  std::string_view best_;
  uint32_t to_beat_;
  // Comparisons left, so that a module of countless names cannot make each error slow.
  uint32_t budget_ = 2000;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_SPELLING_H_
