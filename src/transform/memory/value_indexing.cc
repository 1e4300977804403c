// SPDX-License-Identifier: Apache-2.0
//
// Puts an array or matrix in a variable, on a target that indexes only variables at run time.
//
//   m[i]       =>   var copy = m;  copy[i]
//   TABLE[i]   =>   var<private> table = TABLE;  table[i]

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class ValueIndexing final : public Transform {
 public:
  explicit ValueIndexing(Context& shared) : Transform(shared), tables_(shared.arena) {
    Want({Op::kIndex});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& access = expression.As<ast::Index>();
    if (access.IsPlace() || access.object->type->Is(TypeKind::kVector) || access.type->IsHandle() ||
        ValueOf(access.index) != nullptr)
      return nullptr;
    return b.Load(b.Index({PlaceHolding(access.object), access.index}, kProvenSafe));
  }

 private:
  const Expression* PlaceHolding(const Expression* value) {
    // As after the first step of `TABLE[i][j]`. No expression writes, so the load can be put off.
    if (value->op == Op::kLoad) return value->As<ast::Unary>().operand;
    const ast::Value* known = ValueOf(value);
    if (known == nullptr) return b.Var("copy", value->type, value);
    if (const Expression* const* table = tables_.Find(known)) return *table;
    const Expression* table = b.Private("table", value);
    return tables_[known] = table;
  }

  Map<const void*, const Expression*> tables_;
};

}  // namespace

void AddValueIndexing(Context& context) {
  if (!context.capabilities.indexes_values) context.arena.New<ValueIndexing>(context);
}

}  // namespace umber::transform
