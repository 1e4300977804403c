// SPDX-License-Identifier: Apache-2.0
//
// The tables from which a host class's runtime makes layouts and pipelines.
#ifndef UMBER_SRC_HOST_KERNEL_TABLES_H_
#define UMBER_SRC_HOST_KERNEL_TABLES_H_

#include <span>
#include <string_view>

#include "src/host/class_pipelines.h"
#include "src/host/host_module.h"

namespace umber::host {

// Defines kModule, and kShaders with an element for each pipeline, in the namespace `space`.
void WriteKernelTables(const HostModule& module, std::string_view source,
                       std::span<const ClassPipeline> pipelines, std::string_view space,
                       Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_KERNEL_TABLES_H_
