// SPDX-License-Identifier: Apache-2.0
//
// Makes signed arithmetic wrap on a target where overflow is undefined, or whose drivers take it
// to be.
//
//   a + b    =>   bitcast<i32>(bitcast<u32>(a) + bitcast<u32>(b))
//   abs(a)   =>   max(a, bitcast<i32>(0u - bitcast<u32>(a)))

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class SignedWrapping final : public Transform {
 public:
  explicit SignedWrapping(Context& shared) : Transform(shared) {
    Want({Op::kAdd, Op::kSubtract, Op::kMultiply, Op::kShiftLeft, Op::kNegate, Op::kAbs});
    Skip({Common::kFloatOperator});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.type->IsSigned()) return nullptr;
    if (expression.op == Op::kNegate) return Negate(expression.As<ast::Unary>().operand);
    if (expression.op == Op::kAbs) {
      const Expression* value = b.Once(expression.As<ast::Call>().arguments[0]);
      return b.Builtin(Op::kMax, {value, Negate(value)});
    }
    // What is proven of a shift is its count.
    if (expression.proven_safe && expression.op != Op::kShiftLeft) return nullptr;
    const auto& binary = expression.As<ast::Binary>();
    return b.Bitcast(
        binary.type,
        b.Binary(binary.op, {Unsigned(binary.left), Unsigned(binary.right)}, kProvenSafe));
  }

 private:
  const Expression* Unsigned(const Expression* value) {
    return b.Bitcast(ast::WithScalar(value->type, UnsignedOf(value->type->scalar)), value);
  }

  const Expression* Negate(const Expression* value) {
    const Expression* bits = Unsigned(value);
    return b.Bitcast(value->type, b.Binary(Op::kSubtract, {b.Zero(bits->type), bits}));
  }
};

}  // namespace

void AddSignedWrapping(Context& context) {
  if (!context.capabilities.signed_overflow_wraps) context.arena.New<SignedWrapping>(context);
}

}  // namespace umber::transform
