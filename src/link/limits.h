// SPDX-License-Identifier: Apache-2.0
//
// The linker's own limits, which docs/limits.md lists.
#ifndef UMBER_SRC_LINK_LIMITS_H_
#define UMBER_SRC_LINK_LIMITS_H_

#include <cstddef>

namespace umber::link {

// Of the modules that one link asks for, whether or not they exist.
inline constexpr size_t kMostModules = 4096;
inline constexpr size_t kMostPathSegments = 64;
inline constexpr size_t kMostPathBytes = 1024;
// Of the `public import`s between a name and its declaration.
inline constexpr size_t kMostReexports = 64;
inline constexpr size_t kMostImportAttributes = 16;
// In one file.
inline constexpr size_t kMostWildcards = 64;

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_LIMITS_H_
