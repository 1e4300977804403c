// SPDX-License-Identifier: Apache-2.0
//
// The version of the library, for C and C++. The build reads it from here.
#ifndef UMBER_VERSION_H_
#define UMBER_VERSION_H_

#define UMBER_VERSION "0.1.0"

#ifdef __cplusplus
#include <string_view>

#include "umber/export.h"

namespace umber {

// The UMBER_VERSION of the library that is running, which a shared build may have changed.
UMBER_API std::string_view LibraryVersion();

}  // namespace umber
#endif

#endif  // UMBER_VERSION_H_
