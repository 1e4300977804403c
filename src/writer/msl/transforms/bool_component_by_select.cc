// SPDX-License-Identifier: Apache-2.0
//
// Stores all of a vector of bools, where the component is picked at run time.
//
//   v[i] = x;   =>   v = select(v, vec3(x), vec3(i) == vec3(0, 1, 2));

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;

class BoolComponentBySelect final : public transform::Transform {
 public:
  explicit BoolComponentBySelect(transform::Context& shared) : Transform(shared) {
    Want({Op::kStore});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    const auto* component = store.target->If<ast::Index>();
    if (component == nullptr || !component->object->type->IsBool()) return false;

    const Expression* vector = b.Once(component->object);
    const Type* type = vector->type;
    const ast::NewLanes numbers(context.arena, ast::WithScalar(type, component->index->type->kind));
    for (uint32_t i = 0; i < type->rows; ++i) numbers.lanes[i] = ast::Lane::Int(i);
    const Expression* picked =
        b.Binary(Op::kEqual, {b.Widen(component->index, type), b.Constant(numbers.value)});
    b.Store({vector, b.Builtin(Op::kSelect, {b.Load(vector), b.Widen(store.value, type), picked})});
    return true;
  }
};

}  // namespace

void AddBoolComponentBySelect(transform::Context& context) {
  if (context.Needs(transform::Workaround::kBoolComponentBySelect)) {
    context.arena.New<BoolComponentBySelect>(context);
  }
}

}  // namespace umber::writer::msl
