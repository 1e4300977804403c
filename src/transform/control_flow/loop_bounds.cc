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
//
// That exit keeps drivers from unrolling, so a common kind of loop is spared it. If the step is a
// power of two, a counter that passes the test and then wraps goes through the same values for
// ever. An endless loop has no meaning to preserve, so the test may fail those that would wrap.
//
//   for (...; i <= n; i++)       =>   let limit = min(n, 2147483646);  for (...; i <= limit; i++)
//   for (...; u < n; u += 256)   =>   let limit = min(n, 4294967040);  for (...; u < limit; ...)

#include <utility>

#include "src/transform/clone/range_analysis.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class LoopBounds final : public Transform {
 public:
  explicit LoopBounds(Context& shared) : Transform(shared) { Want({Op::kLoop}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    ast::Loop loop = statement.As<ast::Loop>();
    if (loop.termination == ast::Termination::kFinite) return false;
    // A condition that needed statements has moved into the body.
    if (loop.termination == ast::Termination::kFiniteUnlessLimitIsLast &&
        loop.condition != nullptr) {
      // The limit moves ahead of the loop, and may name a `let` of its initializer.
      if (loop.initializer != nullptr &&
          loop.initializer->As<ast::Declare>().variable->kind != ast::DeclarationKind::kVar) {
        b.Splice(std::exchange(loop.initializer, nullptr));
      }
      loop.condition = ShortOfWrapping(loop.condition->As<ast::Binary>(), loop.step);
    } else {
      const Expression* condition = context.Needs(Workaround::kWrappingConditionInBody)
                                        ? std::exchange(loop.condition, nullptr)
                                        : nullptr;
      loop.body = WithFuel(condition, *loop.body);
    }
    b.Loop(loop);
    return true;
  }

 private:
  const Expression* ShortOfWrapping(const ast::Binary& test, int64_t step) {
    const Type* type = test.right->type;
    const Interval whole = Interval::Of(type);
    const bool rises = test.op == Op::kLess || test.op == Op::kLessEqual;
    const int64_t margin = test.op == Op::kLess || test.op == Op::kGreater ? step - 1 : step;
    const Expression* furthest =
        b.Number(type, static_cast<double>(rises ? whole.high - margin : whole.low + margin));
    // NVIDIA's driver does not unroll the loop if this stays in the condition.
    const Expression* limit =
        b.Let("limit", b.Builtin(rises ? Op::kMin : Op::kMax, {test.right, furthest}));
    return b.Binary(test.op, {test.left, limit});
  }

  // `condition` may be null.
  const ast::Block* WithFuel(const Expression* condition, const ast::Block& body) {
    const Type* pair = ast::Shaped(TypeKind::kU32, 2);
    const Expression* fuel = b.Var("fuel", pair, b.Number(pair, UINT32_MAX));
    return b.Block([&] {
      const Expression* left = b.Let("left", b.Load(fuel));
      const Expression* spent = b.Let("spent", b.Binary(Op::kEqual, {left, b.Zero(pair)}));
      b.If(b.Builtin(Op::kAll, ast::kBoolType, {spent}), [&] { b.Break(); });
      const Expression* step =
          b.Construct(pair, {b.U32(1), b.Convert(TypeKind::kU32, b.Part(spent, 0))});
      b.Store({fuel, b.Binary(Op::kSubtract, {left, step})});
      if (condition != nullptr) b.If(b.Unary(Op::kNot, condition), [&] { b.Break(); });
      b.Splice(body.statements);
    });
  }
};

}  // namespace

void AddLoopBounds(Context& context) {
  if (!context.options.disable_loop_bounds) context.arena.New<LoopBounds>(context);
}

}  // namespace umber::transform
