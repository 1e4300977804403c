// SPDX-License-Identifier: Apache-2.0
//
// Where a vertex shader's attributes lie in one buffer.
#ifndef UMBER_SRC_HOST_VERTEX_LAYOUT_H_
#define UMBER_SRC_HOST_VERTEX_LAYOUT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "src/host/host_module.h"

namespace umber::host {

struct VertexLayout {
  struct Attribute {
    const InterfaceInfo* input;
    uint64_t offset;
    uint64_t size;
    std::string format;  // A GPUVertexFormat.
    std::string cpp_type;
  };
  // A parameter that is a struct: it lies at `offset`, and has `count` attributes from `first` on.
  struct Struct {
    uint32_t type;
    uint64_t offset;
    size_t first;
    size_t count;
  };

  std::vector<Attribute> attributes;
  std::vector<Struct> structs;
  uint64_t stride = 0;
};

// The parameters follow each other. A struct keeps its layout in memory, so that its C++ type, and
// what a kernel has written, can serve as vertices. Other attributes are packed.
VertexLayout LayOutVertex(const HostModule& module, const EntryPointInfo& entry);

// Within a KernelInfo: a struct of the vertex shader's attributes, and their tables.
void WriteVertexLayout(const HostModule& module, const EntryPointInfo& entry, Code& code);

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_VERTEX_LAYOUT_H_
