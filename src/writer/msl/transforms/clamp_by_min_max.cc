// SPDX-License-Identifier: Apache-2.0
//
// Clamps floats in two steps, even between constants. Other clamps have been expanded so already.
//
//   clamp(x, 0.0, 1.0)   =>   min(max(x, 0.0), 1.0)

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;

class ClampByMinMax final : public transform::Transform {
 public:
  explicit ClampByMinMax(transform::Context& shared) : Transform(shared) { Want({Op::kClamp}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.type->IsFloat()) return nullptr;
    const ast::Expressions arguments = expression.As<ast::Call>().arguments;
    return b.Builtin(Op::kMin, {b.Builtin(Op::kMax, arguments.first(2)), arguments[2]});
  }
};

}  // namespace

void AddClampByMinMax(transform::Context& context) {
  if (context.Needs(transform::Workaround::kClampByMinMax)) {
    context.arena.New<ClampByMinMax>(context);
  }
}

}  // namespace umber::writer::msl
