// SPDX-License-Identifier: Apache-2.0
//
// Prepares what the entry point needs to reach the resources of the caller's layout: it says which
// argument buffer holds each, and puts their dynamic offsets in the immediate block.
//
//   @group(1) @binding(2)        struct umber_Group1 { device uint* total_ [[id(2)]]; };
//   var<storage> total: u32;     ... *(group1.total_ + dynamic offset, in bytes) ...

#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

class MetalBindings final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    for (transform::Resource& resource : context.lowered.resources) {
      if (resource.kind >= SlotKind::kImmediates) continue;
      for (const ArgumentBuffer& buffer : context.options.argument_buffers) {
        if (buffer.group == resource.source.group) resource.holder = &buffer;
      }
      if (resource.kind <= SlotKind::kReadOnlyStorageBuffer &&
          context.immediates.IsListed(HiddenKind::kBufferOffset, resource.source)) {
        context.immediates.Read(HiddenKind::kBufferOffset, resource.source);
      }
    }
  }
};

}  // namespace

void AddMetalBindings(transform::Context& context) {
  if (!context.options.argument_buffers.empty() || !context.options.hidden_values.empty()) {
    context.arena.New<MetalBindings>(context);
  }
}

}  // namespace umber::writer::msl
