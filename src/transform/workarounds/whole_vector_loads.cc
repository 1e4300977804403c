// SPDX-License-Identifier: Apache-2.0
//
// Loads all of a vector in a uniform buffer, to get one component of it.
//
//   load(u.list[i][j])   =>   load(u.list[i])[j]
//
// In a language that does not spell its loads, the two would read the same. There the vector is
// copied into the parameter of a function that returns it: `whole(u.list[i])[j]`.

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class WholeVectorLoads final : public Transform {
 public:
  explicit WholeVectorLoads(Context& shared) : Transform(shared) { Want({Op::kModuleVariable}); }

  void RewriteVariable(ast::ModuleVariable& variable) override {
    if (variable.space == AddressSpace::kUniform) WantInSharedMemory({Op::kLoad});
  }

  const Expression* RewriteExpression(const Expression& load) override {
    const Expression* place = load.As<ast::Unary>().operand;
    if (place->space != AddressSpace::kUniform) return nullptr;
    const Expression* vector = ParentOf(place);
    if (vector == nullptr || !vector->type->Is(TypeKind::kVector) || MayPassTheEnd(*vector))
      return nullptr;

    const Expression* value = b.Load(vector);
    if (!context.capabilities.spells_loads) {
      value = b.Call({"whole", value->type}, {value}, [&](ast::Expressions p) { b.Return(p[0]); });
    }
    return place->op == Op::kSwizzle ? b.Swizzle(value, place->As<ast::Member>().swizzle)
                                     : b.Index({value, place->As<ast::Index>().index}, kProvenSafe);
  }

 private:
  // Where words stand for a buffer, their last vector may reach past the binding. A device that
  // checks bounds may then give zeros for all of it.
  static bool MayPassTheEnd(const Expression& vector) {
    const auto* element = vector.If<ast::Index>();
    if (element == nullptr) return false;
    const auto& buffer = RootOf(element).As<ast::ModuleVariable>();
    if (buffer.representation != ast::Representation::kWords || buffer.source == nullptr)
      return false;
    const uint64_t size = buffer.source->type->size;
    const ast::Value* index = ValueOf(element->index);
    return size % 16 != 0 && (index == nullptr || index->lanes[0].bits >= size / 16);
  }
};

}  // namespace

void AddWholeVectorLoads(Context& context) {
  if (context.Needs(Workaround::kWholeVectorLoads)) context.arena.New<WholeVectorLoads>(context);
}

}  // namespace umber::transform
