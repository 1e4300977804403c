// SPDX-License-Identifier: Apache-2.0
//
// C++ types with the memory layout of WGSL's.
#ifndef UMBER_SRC_HOST_STRUCTS_H_
#define UMBER_SRC_HOST_STRUCTS_H_

#include <string>
#include <vector>

#include "src/host/host_module.h"

namespace umber::host {

// For `HostModule::cpp_types`. Stops short if the names pass the output limit.
std::vector<std::string> NameCppTypes(const Reflection& reflection, const std::string& space);

// Defines each host-shareable struct, and asserts its layout.
void WriteStructs(const HostModule& module, Code& code);

// Within a KernelInfo: a struct of the vertex shader's attributes, and their table.
void WriteVertexLayout(const EntryPointInfo& entry, Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_STRUCTS_H_
