// SPDX-License-Identifier: Apache-2.0
//
// Keeps run-time indices out of the immediate block, which is an array. Vulkan wants the index of a
// push constant to be uniform, and Direct3D 12 cannot index root constants at all. Immediate data
// has no arrays of its own, so at most a matrix is loaded.
//
//   data.m[i].y   =>   (load(data.m))[i].y

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class ImmediateIndexing final : public Transform {
 public:
  explicit ImmediateIndexing(Context& shared) : Transform(shared) { Want({Op::kModuleVariable}); }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.space == AddressSpace::kImmediate) WantInSharedMemory({Op::kLoad});
  }

  const Expression* RewriteExpression(const Expression& load) override {
    const Expression* place = load.As<ast::Unary>().operand;
    return place->space == AddressSpace::kImmediate ? PartOfValue(place) : nullptr;
  }

 private:
  // Null if the place has only constant indices.
  const Expression* PartOfValue(const Expression* place) {
    const Expression* parent = ParentOf(place);
    if (parent == nullptr) return nullptr;
    const Expression* whole = PartOfValue(parent);
    const auto* step = place->If<ast::Index>();
    if (whole == nullptr) {
      if (step == nullptr || ValueOf(step->index) != nullptr) return nullptr;
      whole = b.Load(parent);
    }
    return step != nullptr ? b.Index({whole, step->index}, kProvenSafe)
                           : b.Swizzle(whole, place->As<ast::Member>().swizzle);
  }
};

}  // namespace

void AddImmediateIndexing(Context& context) { context.arena.New<ImmediateIndexing>(context); }

}  // namespace umber::transform
