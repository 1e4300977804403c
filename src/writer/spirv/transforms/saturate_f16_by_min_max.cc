// SPDX-License-Identifier: Apache-2.0
//
// Saturates a vector of half floats in an order that the driver does not recognize.
//
//   saturate(v)   =>   max(min(v, vec4h(1)), vec4h(0))

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;

class SaturateF16ByMinMax final : public transform::Transform {
 public:
  explicit SaturateF16ByMinMax(transform::Context& shared) : Transform(shared) {
    Want({Op::kSaturate});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Type* type = expression.type;
    if (type->IsScalar() || !type->Has(ast::kHasF16)) return nullptr;
    const Expression* value = expression.As<ast::Call>().arguments[0];
    return b.Builtin(Op::kMax, {b.Builtin(Op::kMin, {value, b.Number(type, 1)}), b.Zero(type)});
  }
};

}  // namespace

void AddSaturateF16ByMinMax(transform::Context& context) {
  if (context.Needs(transform::Workaround::kSaturateF16ByMinMax)) {
    context.arena.New<SaturateF16ByMinMax>(context);
  }
}

}  // namespace umber::writer::spirv
