// SPDX-License-Identifier: Apache-2.0
//
// The service kernels that a host class can have: their files, and the methods that call them.
#ifndef UMBER_SRC_HOST_SERVICES_H_
#define UMBER_SRC_HOST_SERVICES_H_

#include <span>
#include <vector>

#include "umber/host.h"

namespace umber::host {

// In these, `umber_runtime` stands for the namespace of the class's own copy of the runtime.
struct ServiceMethod {
  const char* name;
  const char* comment;
  const char* parameters;      // After the encoder.
  const char* last_parameter;  // May be empty. It has a default, after " = ".
  const char* function;
  const char* arguments;  // After the call.
  // If a kernel of the module gives its method the same name, that one keeps it.
  bool yields_name = false;
};

struct Service {
  const char* name;  // Also that of the namespace of its tables.
  const char* wgsl;
  const char* cpp;
  std::span<const ServiceMethod> methods;
};

// Those asked for and those that they need, each after its needs.
std::vector<const Service*> ServicesOf(const HostOptions& options);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_SERVICES_H_
