// SPDX-License-Identifier: Apache-2.0
//
// Spells otherwise the arithmetic that FXC folds wrongly.
//
// If it knows that the top bit of an unsigned `n` is clear, FXC takes `n - 1u` for a sum that does
// not wrap, and so for more than `n`. That drops the clamp of an index that is made from `n`. It
// does not see through a complement.
//
//   n - 1u     =>   ~(0u - n)
//   n - k      =>   ~(~n + k)
//
// It folds `trunc` through an i32, which large values do not fit.
//
//   trunc(x)   =>   select(floor(x), ceil(x), x < 0)
//
// Under `expand_reflect_vec2`, it must make a `dp2` of this, since Intel gets its `dp4` wrong.
//
//   reflect(a, b)   =>   a + vec2(-2 * dot(a, b)) * b

#include <algorithm>

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

class FxcArithmetic final : public transform::Transform {
 public:
  explicit FxcArithmetic(transform::Context& shared) : Transform(shared) {
    Want({Op::kAdd, Op::kSubtract, Op::kTrunc});
    if (shared.Needs(transform::Workaround::kExpandReflectVec2)) Want({Op::kReflect});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* binary = expression.If<ast::Binary>()) {
      return binary->type->scalar == ast::TypeKind::kU32 ? Difference(*binary) : nullptr;
    }
    const auto& call = expression.As<ast::Call>();
    return call.op == Op::kTrunc ? Trunc(call) : Reflect(call);
  }

 private:
  const Expression* Difference(const ast::Binary& binary) {
    const Expression* left = binary.left;
    const Expression* right = binary.right;
    if (binary.op == Op::kAdd && ast::ValueOf(left) != nullptr) std::swap(left, right);
    if (ast::ValueOf(left) != nullptr) return nullptr;
    const ast::Value* known = ast::ValueOf(right);
    if (known == nullptr) {
      if (binary.op == Op::kAdd) return nullptr;
      return b.Unary(Op::kComplement, b.Binary(Op::kAdd, {b.Unary(Op::kComplement, left), right}));
    }

    // To add a constant whose top bit is set is to subtract. In general, n + c is ~(~c - n).
    const ast::NewLanes minuend(context.arena, known->type);
    bool subtracts = false;
    for (uint32_t i = 0; i < known->type->rows; ++i) {
      const auto bits = static_cast<uint32_t>(known->lanes[i].bits);
      const uint32_t addend = binary.op == Op::kAdd ? bits : 0 - bits;
      subtracts |= addend > INT32_MAX;
      minuend.lanes[i] = ast::Lane::Int(~addend);
    }
    if (!subtracts) return nullptr;
    return b.Unary(Op::kComplement, b.Binary(Op::kSubtract, {b.Constant(minuend.value), left}));
  }

  const Expression* Trunc(const ast::Call& call) {
    return b.Call({"trunc", call.type}, call.arguments, [&](ast::Expressions x) {
      b.Return(b.Builtin(Op::kSelect, {b.Builtin(Op::kFloor, x), b.Builtin(Op::kCeil, x),
                                       b.Binary(Op::kLess, {x[0], b.Zero(call.type)})}));
    });
  }

  const Expression* Reflect(const ast::Call& call) {
    if (call.type != ast::Shaped(ast::TypeKind::kF32, 2)) return nullptr;
    return b.Call({"reflect", call.type}, call.arguments, [&](ast::Expressions in) {
      const Expression* factor = b.Binary(
          Op::kMultiply, {b.Number(ast::kF32Type, -2), b.Builtin(Op::kDot, ast::kF32Type, in)});
      b.Return(b.Binary(Op::kAdd,
                        {in[0], b.Binary(Op::kMultiply, {b.Widen(factor, call.type), in[1]})}));
    });
  }
};

}  // namespace

void AddFxcArithmetic(transform::Context& context) { context.arena.New<FxcArithmetic>(context); }

}  // namespace umber::writer::hlsl
