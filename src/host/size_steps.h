// SPDX-License-Identifier: Apache-2.0
//
// Workgroup sizes as a list of integer operations, from which a host class works them out when its
// overrides change.
#ifndef UMBER_SRC_HOST_SIZE_STEPS_H_
#define UMBER_SRC_HOST_SIZE_STEPS_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "src/ast/module.h"
#include "src/host/host_module.h"

namespace umber::host {

class SizeSteps {
 public:
  explicit SizeSteps(const HostModule& module);

  // Adds the steps of a kernel's size, and returns the last one for each axis.
  std::array<uint32_t, 3> Add(const EntryPointInfo& kernel);

  // Each is an initializer of the runtime's `Step`.
  const std::vector<std::string>& steps() const { return steps_; }

 private:
  static constexpr uint32_t kUnknown = 0;

  uint32_t AddStep(const char* op, int64_t left, int64_t right, bool is_signed);
  uint32_t Add(const ast::Expression& expression);
  void AddOverrides();

  const HostModule& module_;
  const ast::Module& source_;
  std::vector<std::string> steps_;
  std::vector<uint32_t> of_overrides_;  // By `Declaration::id`. Empty until a size needs one.
};

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_SIZE_STEPS_H_
