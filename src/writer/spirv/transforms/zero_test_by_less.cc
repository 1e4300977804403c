// SPDX-License-Identifier: Apache-2.0
//
// Tests a u32 for zero by comparing it with one.
//
//   x == 0u   =>   x < 1u
//   0u == x   =>   1u > x

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

class ZeroTestByLess final : public transform::Transform {
 public:
  explicit ZeroTestByLess(transform::Context& shared) : Transform(shared) { Want({Op::kEqual}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& test = expression.As<ast::Binary>();
    const Type* type = test.left->type;
    if (type->scalar != TypeKind::kU32) return nullptr;
    if (IsZero(test.right)) return b.Binary(Op::kLess, {test.left, b.Number(type, 1)});
    return IsZero(test.left) ? b.Binary(Op::kGreater, {b.Number(type, 1), test.right}) : nullptr;
  }

 private:
  static bool IsZero(const Expression* operand) {
    return ValueOf(operand) != nullptr && ast::IsZero(*ValueOf(operand));
  }
};

}  // namespace

void AddZeroTestByLess(transform::Context& context) {
  if (context.Needs(transform::Workaround::kZeroTestByLess)) {
    context.arena.New<ZeroTestByLess>(context);
  }
}

}  // namespace umber::writer::spirv
