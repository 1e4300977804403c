// SPDX-License-Identifier: Apache-2.0
//
// Sets the clip distances one by one. Metal wants them in an array of C's kind, which cannot be
// assigned as a whole.
//
//   clip_distances = result.clip;   =>   let value = result.clip;
//                                        clip_distances[0] = value[0];
//                                        clip_distances[1] = value[1];

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

class ClipDistances final : public transform::Transform {
 public:
  using Transform::Transform;

  // Only the entry point sets outputs, and it is built last.
  void Enter() override { Want({ast::Op::kStore}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    const ast::Type& type = *store.target->type;
    if (store.target->space != ast::AddressSpace::kOutput || !type.IsAggregate()) return false;
    const ast::Expression* distances = b.Once(store.value);
    for (uint32_t i = 0; i < type.count; ++i) {
      b.Store({b.Part(store.target, i), b.Part(distances, i)});
    }
    return true;
  }
};

}  // namespace

void AddClipDistances(transform::Context& context) {
  if (context.lowered.source.enabled.Has(Extension::kClipDistances)) {
    context.arena.New<ClipDistances>(context);
  }
}

}  // namespace umber::writer::msl
