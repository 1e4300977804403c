// SPDX-License-Identifier: Apache-2.0
//
// Takes `min`, `max` and `clamp` of vectors one component at a time.
//
//   min(a, b)   =>   fn min_each(a, b) { return vec2(min(a.x, b.x), min(a.y, b.y)); }
//                    min_each(a, b)

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class ScalarMinMax final : public Transform {
 public:
  explicit ScalarMinMax(Context& shared) : Transform(shared) {
    Want({Op::kMin, Op::kMax, Op::kClamp});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Type* type = expression.type;
    if (type->IsScalar()) return nullptr;
    const Op op = expression.op;
    const std::string_view name = op == Op::kMin   ? "min_each"
                                  : op == Op::kMax ? "max_each"
                                                   : "clamp_each";
    return b.Call({name, type}, expression.As<ast::Call>().arguments, [&](ast::Expressions p) {
      const Expression* components[4] = {};
      for (uint32_t i = 0; i < type->rows; ++i) {
        const Expression* operands[3] = {};
        for (size_t j = 0; j < p.size(); ++j) operands[j] = b.Part(p[j], i);
        components[i] = b.Builtin(op, ast::Expressions(operands, p.size()));
      }
      b.Return(b.Construct(type, ast::Expressions(components, type->rows)));
    });
  }
};

}  // namespace

void AddScalarMinMax(Context& context) {
  if (context.Needs(Workaround::kScalarMinMax)) context.arena.New<ScalarMinMax>(context);
}

}  // namespace umber::transform
