// SPDX-License-Identifier: Apache-2.0
//
// FXC keeps vectors and matrices in registers, and cannot store to a part of one that is picked at
// run time. So every part is stored, and all but one keep their values.
//
//   v[i] = x;   =>   v = select(v, vec3(x), vec3(i) == vec3(0, 1, 2));
//   m[i] = c;   =>   m[0] = select(m[0], c, i == 0); m[1] = select(m[1], c, i == 1);

#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

bool PicksLanesAtRunTime(const Expression* place) {
  for (const Expression* whole = nullptr;
       (whole = transform::ParentOf(place)) != nullptr && whole->type->HasLanes(); place = whole) {
    const auto* step = place->If<ast::Index>();
    if (step != nullptr && ast::ValueOf(step->index) == nullptr) return true;
  }
  return false;
}

class LaneStores final : public transform::Transform {
 public:
  explicit LaneStores(transform::Context& shared) : Transform(shared) { Want({Op::kStore}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    if (!transform::IsInvocationSpace(store.target->space)) return false;
    if (!PicksLanesAtRunTime(store.target)) return false;
    const Expression* place = b.Once(store.target);
    StoreByLanes(place, store.value);
    return true;
  }

 private:
  void StoreByLanes(const Expression* place, const Expression* value) {
    if (!PicksLanesAtRunTime(place)) return b.Store({place, value});
    const Expression* whole = transform::ParentOf(place);
    const Expression* index = place->op == Op::kSwizzle ? b.U32(place->As<ast::Member>().swizzle[0])
                                                        : place->As<ast::Index>().index;
    if (whole->type->Is(ast::TypeKind::kVector)) {
      const ast::NewLanes numbers(context.arena, ast::WithScalar(whole->type, index->type->kind));
      for (uint32_t i = 0; i < whole->type->count; ++i) numbers.lanes[i] = ast::Lane::Int(i);
      const Expression* picked =
          b.Binary(Op::kEqual, {b.Widen(index, whole->type), b.Constant(numbers.value)});
      return StoreByLanes(
          whole, b.Builtin(Op::kSelect, {b.Load(whole), b.Widen(value, whole->type), picked}));
    }
    value = b.Once(value);
    for (uint32_t i = 0; i < whole->type->count; ++i) {
      const Expression* column = b.Part(whole, i);
      const Expression* picked = b.Binary(Op::kEqual, {index, b.Number(index->type, i)});
      b.Store({column, b.Builtin(Op::kSelect, {b.Load(column), value, picked})});
    }
  }
};

}  // namespace

void AddLaneStores(transform::Context& context) { context.arena.New<LaneStores>(context); }

}  // namespace umber::writer::hlsl
