// SPDX-License-Identifier: Apache-2.0
//
// Gives a loop that may never end an exit, after 2^64 iterations. Downstream compilers assume that
// loops end, and would otherwise remove the bounds checks around one that does not.
//
//   loop { ... }   =>   var fuel = vec2u(0xffffffff);
//                       loop {
//                         if all(fuel == vec2u()) { break; }
//                         fuel -= vec2u(1, u32(fuel.x == 0));
//                         ...
//                       }

#include "src/transform/order.h"

namespace umber::transform {
namespace {

class LoopBounds final : public Transform {
 public:
  explicit LoopBounds(Context& shared) : Transform(shared) { Want({Op::kLoop}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    ast::Loop loop = statement.As<ast::Loop>();
    if (loop.proven_finite) return false;

    const Type* pair = ast::Shaped(TypeKind::kU32, 2);
    const Expression* fuel = b.Var("fuel", pair, b.Number(pair, UINT32_MAX));
    loop.body = b.Block([&] {
      const Expression* left = b.Let("left", b.Load(fuel));
      const Expression* spent = b.Let("spent", b.Binary(Op::kEqual, {left, b.Zero(pair)}));
      b.If(b.Builtin(Op::kAll, ast::kBoolType, {spent}), [&] { b.Break(); });
      const Expression* step =
          b.Construct(pair, {b.U32(1), b.Convert(TypeKind::kU32, b.Part(spent, 0))});
      b.Store({fuel, b.Binary(Op::kSubtract, {left, step})});
      b.Splice(loop.body->statements);
    });
    b.Loop(loop);
    return true;
  }
};

}  // namespace

void AddLoopBounds(Context& context) {
  if (!context.options.disable_loop_bounds) context.arena.New<LoopBounds>(context);
}

}  // namespace umber::transform
