// SPDX-License-Identifier: Apache-2.0
//
// A module as the host code sees it: its reflection, its chosen entry points and its C++ types.
#ifndef UMBER_SRC_HOST_HOST_MODULE_H_
#define UMBER_SRC_HOST_HOST_MODULE_H_

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "src/batch/batch.h"
#include "src/host/cpp_text.h"
#include "src/host/structs.h"
#include "umber/generate.h"
#include "umber/host.h"
#include "umber/reflection.h"

namespace umber::host {

struct Kernel {
  // Whether overrides have yet to give it its workgroup size.
  bool unsettled() const {
    return info->stage == Stage::kCompute && std::ranges::count(workgroup_size, 0U) != 0;
  }

  const EntryPointInfo* info = nullptr;
  std::vector<const VariableInfo*> parameters;  // Resources and immediate data, as declared.
  std::array<uint32_t, 3> workgroup_size = {};
  uint64_t workgroup_memory_size = 0;  // Once it is compiled.
  // The compiled code, where it is to be embedded.
  Output code;
};

struct HostModule {
  HostModule(const Program& source, const HostOptions& host_options);
  HostModule(const HostModule&) = delete;
  HostModule& operator=(const HostModule&) = delete;

  // Compiles the kernel, which settles its workgroup size for any target but WGSL. Does nothing
  // after an error.
  void Compile(Kernel& kernel);

  // Its place among the entry points of the reflection, which is also that in the source tree.
  size_t IndexOf(const EntryPointInfo& entry) const {
    return static_cast<size_t>(&entry - reflection.entry_points.data());
  }

  bool ok() const { return errors.empty(); }
  void Fail(const char* code, std::string message);
  HostCode Finish(Code header, Code source);

  const Program& program;
  const HostOptions& options;
  Reflection reflection;
  std::string space;  // The namespace.
  std::vector<Kernel> kernels;
  CppTypes cpp_types;
  std::vector<std::optional<double>> override_values;  // By override: what the options give it.
  std::set<const VariableInfo*> former_immediates;     // See class_source.h.
  std::vector<Diagnostic> errors;

 private:
  std::optional<Batch> batch_;
};

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_HOST_MODULE_H_
