// SPDX-License-Identifier: Apache-2.0
//
// The tables from which a host class's runtime makes layouts and pipelines.
#ifndef UMBER_SRC_HOST_KERNEL_TABLES_H_
#define UMBER_SRC_HOST_KERNEL_TABLES_H_

#include <string_view>

#include "src/host/host_module.h"

namespace umber::host {

// Defines kKernel0 and on, one for each of the module's kernels, in the namespace `space`.
void WriteKernelTables(const HostModule& module, std::string_view space, Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_KERNEL_TABLES_H_
