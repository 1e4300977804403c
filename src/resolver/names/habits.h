// SPDX-License-Identifier: Apache-2.0
//
// Names that authors bring from GLSL, HLSL, MSL, C and early drafts of WGSL.
#ifndef UMBER_SRC_RESOLVER_NAMES_HABITS_H_
#define UMBER_SRC_RESOLVER_NAMES_HABITS_H_

#include <string_view>

#include "src/resolver/names/names.h"

namespace umber::resolver {

// At most one of the two is set.
struct Habit {
  std::string_view replacement;  // WGSL's name for the same thing.
  std::string_view advice;       // Where there is none.

  bool empty() const { return replacement.empty() && advice.empty(); }
};

Habit FindHabit(std::string_view name, Wanted wanted);

}  // namespace umber::resolver

#endif  // UMBER_SRC_RESOLVER_NAMES_HABITS_H_
