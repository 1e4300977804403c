// SPDX-License-Identifier: Apache-2.0
//
// Makes `discard` demote to a helper invocation on a target where it would end the invocation,
// and spoil the derivatives of its neighbours.
//
//   discard;      =>   discarded = true;
//   out[0] = 1;        if !discarded { out[0] = 1; }
//                      ... and at the very end: if discarded { discard; }
//
// A helper must not wait for ever on a write that it skips, or in a loop that the author meant
// `discard` to end. Its compare-exchange succeeds; and if no neighbour needs its values, it leaves
// each loop that may be endless.

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class HelperInvocations final : public Transform {
 public:
  explicit HelperInvocations(Context& shared) : Transform(shared) {
    Want({Op::kDiscard, Op::kStore});
    WantAll(kTextureWrites);
    WantAll(kAtomicWrites);
    const uint8_t effects = shared.lowered.source_entry_point->summary.effects;
    if ((effects & ast::kCollective) == 0) Want({Op::kLoop});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    if (statement.kind == ast::StatementKind::kDiscard) {
      b.Store({Discarded(), b.Bool(true)});
      return true;
    }
    if (const auto* loop = statement.If<ast::Loop>()) return AddExit(*loop);
    const auto& store = statement.As<ast::Assign>();
    if (store.target->space != AddressSpace::kStorage) return false;
    // A helper still takes part in the derivatives of the operands.
    const Pair operands = {Unguarded(store.target), Unguarded(store.value)};
    UnlessDiscarded([&] { b.Store(operands); });
    return true;
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* call = expression.If<ast::TextureCall>()) {
      ast::TextureOperands operands = call->operands;
      ForEachOperand(operands, [&](const Expression*& operand) { operand = Unguarded(operand); });
      UnlessDiscarded([&] { b.Evaluate(b.Texture(call->op, call->type, operands)); });
      return b.Nothing();
    }
    const std::span<const Expression*> operands =
        context.arena.Copy(expression.As<ast::Call>().arguments);
    for (const Expression*& operand : operands) operand = Unguarded(operand);
    if (expression.type == ast::kVoidType) {
      UnlessDiscarded([&] { b.Evaluate(b.Rebuild(expression, ast::Expressions(operands))); });
      return b.Nothing();
    }
    const Expression* pretended = b.Zero(expression.type);
    if (expression.op == Op::kAtomicCompareExchangeWeak) {
      operands[1] = b.Once(operands[1]);
      pretended = b.Construct(expression.type, {operands[1], b.Bool(true)});
    }
    const Expression* result = b.Var("result", expression.type, pretended);
    UnlessDiscarded(
        [&] { b.Store({result, b.Once(b.Rebuild(expression, ast::Expressions(operands)))}); });
    return b.Load(result);
  }

  void Leave() override {
    b.If(b.Load(Discarded()), [&] { b.Discard(); });
  }

 private:
  // Range analysis allows for an exit at the top of a loop that may be endless, and for no other.
  bool AddExit(ast::Loop loop) {
    if (loop.termination != ast::Termination::kUnknown) return false;
    loop.body = b.Block([&] {
      b.If(b.Load(Discarded()), [&] { b.Break(); });
      b.Splice(loop.body->statements);
    });
    b.Loop(loop);
    return true;
  }

  const Expression* Discarded() {
    if (discarded_ == nullptr) discarded_ = b.Private("discarded", b.Bool(false));
    return discarded_;
  }
  const Expression* Unguarded(const Expression* operand) {
    return operand->Has(ast::kCollective) ? b.Once(operand) : operand;
  }
  void UnlessDiscarded(Builder::Emitter body) {
    b.If(b.Unary(Op::kNot, b.Load(Discarded())), body);
  }

  const Expression* discarded_ = nullptr;
};

}  // namespace

void AddHelperInvocations(Context& context) {
  if (context.lowered.source_entry_point->summary.discards &&
      !context.capabilities.discard_demotes) {
    context.arena.New<HelperInvocations>(context);
  }
}

}  // namespace umber::transform
