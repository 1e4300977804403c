// SPDX-License-Identifier: Apache-2.0
//
// The WGSL that a host class hands to the WebGPU implementation.
#ifndef UMBER_SRC_HOST_CLASS_SOURCE_H_
#define UMBER_SRC_HOST_CLASS_SOURCE_H_

#include <string>

#include "src/host/host_module.h"

namespace umber::host {

// The whole module, with its lines ended by \n.
//
// The versions of webgpu.h pass immediate data in different ways, or not at all, so the class
// passes it as it does uniform data. Such a variable gets a binding, here and in the module's
// reflection:
//
//   var<immediate> step: Step;        @group(0) @binding(3) var<uniform> step: Step;
std::string ClassSource(HostModule& module);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_CLASS_SOURCE_H_
