// SPDX-License-Identifier: Apache-2.0
//
// Puts each resource in the argument buffer that the caller gave its group, if any. Its slot is
// then an id within that buffer, and it takes none of the entry point's own indices.
//
//   @group(1) @binding(2) var<storage> total: u32;   =>
//     @argument_buffer(0) @slot(1, 2) var<storage> total: u32;

#include "src/transform/slot_kinds.h"
#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

class ArgumentBuffers final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    for (transform::Resource& resource : context.lowered.resources) {
      if (!transform::HasBindingPoint(resource.kind)) continue;
      for (const ArgumentBuffer& buffer : context.options.argument_buffers) {
        if (buffer.group == resource.source.group) resource.holder = &buffer;
      }
    }
  }
};

}  // namespace

void AddArgumentBuffers(transform::Context& context) {
  if (!context.options.argument_buffers.empty()) context.arena.New<ArgumentBuffers>(context);
}

}  // namespace umber::writer::msl
