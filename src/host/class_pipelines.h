// SPDX-License-Identifier: Apache-2.0
//
// The compute and render pipelines of a host class, with their layouts.
#ifndef UMBER_SRC_HOST_CLASS_PIPELINES_H_
#define UMBER_SRC_HOST_CLASS_PIPELINES_H_

#include <vector>

#include "src/host/host_module.h"
#include "umber/layout.h"

namespace umber::host {

struct ClassPipeline {
  // A variable that the pipeline uses, and its entry in the layout.
  struct Parameter {
    const VariableInfo* variable;
    BindingLayout layout;
    bool by_value = false;    // Uniform or immediate data.
    bool is_sampled = false;  // A float texture that meets a sampler.
  };
  // Both in `parameters`.
  struct Sampling {
    size_t texture;
    size_t sampler;
  };

  const Kernel* first;                // The compute or vertex stage.
  const Kernel* fragment = nullptr;   // May be null.
  std::vector<Parameter> parameters;  // As declared.
  std::vector<Sampling> samplings;    // Of the float textures.
};

// Those of the kernels, and then the render pipelines. One that was asked for and cannot be had is
// an error of the module.
std::vector<ClassPipeline> FindPipelines(HostModule& module);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_CLASS_PIPELINES_H_
