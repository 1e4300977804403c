// SPDX-License-Identifier: Apache-2.0
//
// Keeps FXC from dropping a clamp. If it knows that the top bit of an unsigned `n` is clear, FXC
// takes `n - 1u` for a sum that does not wrap, and so for more than any index that is made from
// `n`. It does not see through another way to subtract one.
//
//   min(i, n - 1u)   =>   min(i, ~(0u - n))

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

class ClampLimits final : public transform::Transform {
 public:
  explicit ClampLimits(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kLastIndex});
  }

  const ast::Expression* RewriteExpression(const ast::Expression& last) override {
    const ast::Expression* count = last.As<ast::Unary>().operand;
    return b.Unary(ast::Op::kComplement, b.Binary(ast::Op::kSubtract, {b.Zero(last.type), count}));
  }
};

}  // namespace

void AddClampLimits(transform::Context& context) { context.arena.New<ClampLimits>(context); }

}  // namespace umber::writer::hlsl
