// SPDX-License-Identifier: Apache-2.0
//
// The workgroup sizes that overrides give, for the kernels that no compile has settled.
#ifndef UMBER_SRC_HOST_WORKGROUP_SIZES_H_
#define UMBER_SRC_HOST_WORKGROUP_SIZES_H_

#include "src/host/host_module.h"

namespace umber::host {

// Leaves a kernel as it is if an override that it uses has no value, or its size is invalid.
// Nothing is compiled, and each override is evaluated once for all kernels.
void SettleSizes(HostModule& module);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_WORKGROUP_SIZES_H_
