// SPDX-License-Identifier: Apache-2.0
//
// If it knows that the top bit of an unsigned `n` is clear, FXC takes `n - 1u` for a sum that does
// not wrap, and so for more than `n + 1000u`. It would drop the clamp of an index that is made from
// the array's length. It does not see through another way to subtract one.
//
//   min(i, n - 1u)   =>   min(i, ~(0u - n))

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

class ClampLimits final : public transform::Transform {
 public:
  explicit ClampLimits(transform::Context& shared) : Transform(shared) { Want({ast::Op::kMin}); }

  const ast::Expression* RewriteExpression(const ast::Expression& min) override {
    const ast::Expressions operands = min.As<ast::Call>().arguments;
    if (min.type != ast::kU32Type || operands[1]->op != ast::Op::kSubtract) return nullptr;
    const auto& limit = operands[1]->As<ast::Binary>();
    const ast::Value* subtracted = ast::ValueOf(limit.right);
    if (subtracted == nullptr || subtracted->lanes[0].bits != 1) return nullptr;
    const ast::Expression* negated = b.Binary(ast::Op::kSubtract, {b.U32(0), limit.left});
    return b.Rebuild(min, {operands[0], b.Unary(ast::Op::kComplement, negated)});
  }
};

}  // namespace

void AddClampLimits(transform::Context& context) { context.arena.New<ClampLimits>(context); }

}  // namespace umber::writer::hlsl
