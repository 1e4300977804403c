// SPDX-License-Identifier: Apache-2.0
//
// The module's `const` declarations, as constexpr variables.
#ifndef UMBER_SRC_HOST_CONSTANTS_H_
#define UMBER_SRC_HOST_CONSTANTS_H_

#include "src/host/host_module.h"

namespace umber::host {

// Leaves out those too large for reflection, and those that hold a struct with no C++ type.
void WriteConstants(const HostModule& module, Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_CONSTANTS_H_
