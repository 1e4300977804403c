// SPDX-License-Identifier: Apache-2.0
//
// Broadcasts half floats as whole words.
//
//   subgroupBroadcast(h, 1)   =>
//     bitcast<vec2h>(subgroupBroadcast(bitcast<u32>(vec2h(h, 0)), 1)).x

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class BroadcastF16AsWords final : public Transform {
 public:
  explicit BroadcastF16AsWords(Context& shared) : Transform(shared) {
    Want({Op::kSubgroupBroadcast});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!expression.type->Has(ast::kHasF16)) return nullptr;
    const ast::Expressions arguments = expression.As<ast::Call>().arguments;
    const uint32_t count = expression.type->rows;
    const uint32_t words = (count + 1) / 2;
    const Type* padded = ast::Shaped(TypeKind::kF16, 2 * words);
    const Expression* halves =
        count % 2 == 0 ? arguments[0] : b.Construct(padded, {arguments[0], b.Zero(ast::kF16Type)});
    const Expression* bits =
        b.Builtin(Op::kSubgroupBroadcast,
                  {b.Bitcast(ast::Shaped(TypeKind::kU32, words), halves), arguments[1]});
    return b.Swizzle(b.Bitcast(padded, bits), std::string_view("xyzw").substr(0, count));
  }
};

}  // namespace

void AddBroadcastF16AsWords(Context& context) {
  if (context.Needs(Workaround::kBroadcastF16AsWords)) {
    context.arena.New<BroadcastF16AsWords>(context);
  }
}

}  // namespace umber::transform
