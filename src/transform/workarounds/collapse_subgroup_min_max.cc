// SPDX-License-Identifier: Apache-2.0
//
// Drops a least or greatest over the subgroup, if its operand is one already. All invocations then
// have the same operand.
//
//   let low = subgroupMin(x);   =>   let low = subgroupMin(x);
//   y = subgroupMax(low);            y = low;

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class CollapseSubgroupMinMax final : public Transform {
 public:
  explicit CollapseSubgroupMinMax(Context& shared) : Transform(shared) {
    Want({Op::kSubgroupMin, Op::kSubgroupMax});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Expression* operand = expression.As<ast::Call>().arguments[0];
    const Expression* origin = operand;
    for (const ast::Variable* name = nullptr;
         (name = VariableOf(origin)) != nullptr && name->kind == ast::DeclarationKind::kLet;
         origin = name->initializer) {
      context.steps.Spend(1);
    }
    return origin->op == Op::kSubgroupMin || origin->op == Op::kSubgroupMax ? operand : nullptr;
  }
};

}  // namespace

void AddCollapseSubgroupMinMax(Context& context) {
  if (context.Needs(Workaround::kCollapseSubgroupMinMax)) {
    context.arena.New<CollapseSubgroupMinMax>(context);
  }
}

}  // namespace umber::transform
