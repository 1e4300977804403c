// SPDX-License-Identifier: Apache-2.0
//
// Adds to each u32 that is divided a zero that only the host knows, so that the driver cannot
// reason about its range.
//
//   a / b   =>   (a + hidden(zero)) / b

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;
using ast::TypeKind;

class OpaqueDividend final : public transform::Transform {
 public:
  explicit OpaqueDividend(transform::Context& shared) : Transform(shared) {
    Want({Op::kDivide, Op::kRemainder});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (expression.type->scalar != TypeKind::kU32) return nullptr;
    const auto& division = expression.As<ast::Binary>();
    const Expression* dividend =
        b.Binary(Op::kAdd, {division.left, context.immediates.Read(HiddenKind::kZero)});
    return b.Binary(division.op, {dividend, division.right}, division.proven_safe);
  }
};

}  // namespace

void AddOpaqueDividend(transform::Context& context) {
  if (context.Needs(transform::Workaround::kOpaqueDividend)) {
    context.arena.New<OpaqueDividend>(context);
  }
}

}  // namespace umber::writer::msl
