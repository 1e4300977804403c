// SPDX-License-Identifier: Apache-2.0
//
// Computes the hyperbolic tangent of half floats in f32.
//
//   tanh(h)   =>   f16(tanh(f32(h)))

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;
using ast::TypeKind;

class TanhInF32 final : public transform::Transform {
 public:
  explicit TanhInF32(transform::Context& shared) : Transform(shared) { Want({Op::kTanh}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.type->Has(ast::kHasF16)) return nullptr;
    const Expression* wide = b.Convert(TypeKind::kF32, expression.As<ast::Call>().arguments[0]);
    return b.Convert(TypeKind::kF16, b.Builtin(Op::kTanh, {wide}));
  }
};

}  // namespace

void AddTanhInF32(transform::Context& context) {
  if (context.Needs(transform::Workaround::kTanhInF32)) context.arena.New<TanhInF32>(context);
}

}  // namespace umber::writer::msl
