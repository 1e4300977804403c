// SPDX-License-Identifier: Apache-2.0
//
// Flips and clears the sign of a float in its bits. A half float goes by way of f32.
//
//   -x       =>   bitcast<f32>(bitcast<u32>(x) ^ 0x80000000)
//   abs(x)   =>   bitcast<f32>(bitcast<u32>(x) & 0x7fffffff)

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

class FloatSignByBits final : public transform::Transform {
 public:
  explicit FloatSignByBits(transform::Context& shared) : Transform(shared) {
    Want({Op::kNegate, Op::kAbs});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.type->IsFloat() || expression.type->Has(ast::kHas64Bits)) return nullptr;
    constexpr uint32_t kSign = 0x80000000;
    const bool negates = expression.op == Op::kNegate;
    const Expression* value =
        b.Convert(TypeKind::kF32, negates ? expression.As<ast::Unary>().operand
                                          : expression.As<ast::Call>().arguments[0]);
    const Type* words = ast::WithScalar(value->type, TypeKind::kU32);
    const Expression* bits =
        b.Binary(negates ? Op::kXor : Op::kAnd,
                 {b.Bitcast(words, value), b.Number(words, negates ? kSign : ~kSign)});
    return b.Convert(expression.type->scalar, b.Bitcast(value->type, bits));
  }
};

}  // namespace

void AddFloatSignByBits(transform::Context& context) {
  if (context.Needs(transform::Workaround::kFloatSignByBits)) {
    context.arena.New<FloatSignByBits>(context);
  }
}

}  // namespace umber::writer::spirv
