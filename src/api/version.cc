// SPDX-License-Identifier: Apache-2.0
#include "umber/version.h"

namespace umber {

std::string_view LibraryVersion() { return UMBER_VERSION; }

}  // namespace umber
