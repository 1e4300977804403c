// SPDX-License-Identifier: Apache-2.0
//
// FXC refuses an index out of range, or a division by zero, even in code that never runs. It meets
// one when it inlines a constant there. So guards stay, though range analysis has shown that they
// are not needed. FXC drops those that it can see through.
//
//   if i < 4 { a[i] = 1 / i; }   =>   if i < 4 { a[min(i, 3)] = 1 / max(i, 1); }

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

class KeptGuards final : public transform::Transform {
 public:
  explicit KeptGuards(transform::Context& shared) : Transform(shared) {
    Want({Op::kIndex, Op::kDivide, Op::kRemainder});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.proven_safe) return nullptr;
    if (const auto* division = expression.If<ast::Binary>()) {
      if (ast::ValueOf(division->right) != nullptr) return nullptr;
      return b.Binary(division->op, {division->left, division->right});
    }
    // An offset in a storage buffer has no range that FXC knows of.
    const auto& access = expression.As<ast::Index>();
    if (ast::ValueOf(access.index) != nullptr || access.space == ast::AddressSpace::kStorage) {
      return nullptr;
    }
    return b.Index({access.object, access.index});
  }
};

}  // namespace

void AddKeptGuards(transform::Context& context) { context.arena.New<KeptGuards>(context); }

}  // namespace umber::writer::hlsl
