// SPDX-License-Identifier: Apache-2.0
//
// The service kernels that a host class can have: their WGSL, and the C++ that dispatches them.
#ifndef UMBER_SRC_HOST_SERVICES_H_
#define UMBER_SRC_HOST_SERVICES_H_

#include <vector>

#include "umber/host.h"

namespace umber::host {

struct Service {
  const char* name;  // Its kernels' tables are in a namespace of this name, as kKernel0 and on.
  const char* methods[2];
  const char* wgsl;
  const char* declarations;  // Of methods.
  const char* definitions;
};

// Those asked for and those that they need, each after its needs.
std::vector<const Service*> ServicesOf(const HostOptions& options);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_SERVICES_H_
