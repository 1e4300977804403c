// SPDX-License-Identifier: Apache-2.0
//
// How WebGPU's JavaScript API spells the enumerators of umber/layout.h. Each list is in their
// order.
#ifndef UMBER_SRC_SCHEMA_LAYOUT_NAMES_H_
#define UMBER_SRC_SCHEMA_LAYOUT_NAMES_H_

#include <cstddef>
#include <span>
#include <string_view>

namespace umber::webgpu {

inline constexpr std::string_view kBindingTypes[] = {
    "uniform", "storage", "read-only-storage", "filtering", "non-filtering", "comparison"};
inline constexpr std::string_view kSampleTypes[] = {"float", "unfilterable-float", "depth", "sint",
                                                    "uint"};
inline constexpr std::string_view kViewDimensions[] = {"",     "1d",         "2d", "2d-array",
                                                       "cube", "cube-array", "3d"};
inline constexpr std::string_view kStorageAccesses[] = {"read-only", "write-only", "read-write",
                                                        "atomic"};

// Empty for a value that the list lacks.
constexpr std::string_view Spell(std::span<const std::string_view> names, auto value) {
  const auto index = static_cast<size_t>(value);
  return index < names.size() ? names[index] : std::string_view();
}

}  // namespace umber::webgpu

#endif  // UMBER_SRC_SCHEMA_LAYOUT_NAMES_H_
