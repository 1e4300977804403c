// SPDX-License-Identifier: Apache-2.0
//
// Starts a buffer at its dynamic offset, where the caller passes that as a hidden value. Metal can
// move a reference, so this is done once, and not at each access. The initializer says where the
// variable lies, in terms of what the host bound. globals.cc takes it from there.
//
//   var<storage> total: u32;   =>
//     var<storage> total: u32 = at_offset<u32>(&total, hidden(offset of total));

#include "src/transform/slot_kinds.h"
#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

class DynamicOffsets final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    for (const transform::Resource& resource : context.lowered.resources) {
      if (!transform::IsAuthorsBuffer(resource.kind) ||
          !context.immediates.IsListed(HiddenKind::kBufferOffset, resource.source)) {
        continue;
      }
      ast::ModuleVariable& buffer = *resource.variable;
      buffer.initializer = b.Reinterpret(
          ast::Op::kAtOffset, buffer.type,
          {b.Name(&buffer), context.immediates.Read(HiddenKind::kBufferOffset, resource.source)});
    }
  }
};

}  // namespace

void AddDynamicOffsets(transform::Context& context) {
  if (!context.options.hidden_values.empty()) context.arena.New<DynamicOffsets>(context);
}

}  // namespace umber::writer::msl
