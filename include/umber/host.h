// SPDX-License-Identifier: Apache-2.0
//
// C++ for the host's side of a module: see docs/host.md.
#ifndef UMBER_HOST_H_
#define UMBER_HOST_H_

#include <string>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/options.h"
#include "umber/program.h"

namespace umber {

// The entry points of a render pipeline.
struct HostRenderPipeline {
  std::string vertex;
  std::string fragment = {};  // Empty for none.
};

struct HostOptions {
  // The code goes in the namespace NAME_wgsl, and a host class's source includes "NAME.h".
  std::string name = "shader";

  // Its overrides settle workgroup sizes, and its entry point, if any, is the only one described.
  Options options;

  // For an integration header: holds each entry point, compiled with `options`.
  bool embed_code = false;

  // For a host class: the service kernels to add.
  bool copy = false;
  bool scan = false;
  bool sort = false;
  bool matmul = false;

  // If not empty, the structs go in the namespace SHARED_structs. A struct that several modules
  // declare alike is then one C++ type, if their code is generated with the same name here.
  std::string shared_structs = {};

  // For a host class: the pipelines to draw with. If empty, it has those that the module's vertex
  // and fragment entry points can form.
  std::vector<HostRenderPipeline> render_pipelines = {};
  // For a host class: the float textures that are never filtered. A call can also say so.
  std::vector<BindingPoint> unfilterable_textures = {};
};

struct HostCode {
  // If false, the rest is empty but for `diagnostics`. That holds at least one error, unless there
  // was no memory even for an `out-of-memory` diagnostic.
  bool ok = false;
  std::vector<Diagnostic> diagnostics;

  std::string header;
  std::string source;  // Of a host class.
};

// A self-contained C++17 header: the module's structs and constants, and constexpr tables of its
// entry points.
UMBER_API HostCode GenerateIntegrationHeader(const Program& program, const HostOptions& options);

// That header, and a class that dispatches kernels and draws through webgpu.h.
UMBER_API HostCode GenerateHostClass(const Program& program, const HostOptions& options);

}  // namespace umber

#endif  // UMBER_HOST_H_
