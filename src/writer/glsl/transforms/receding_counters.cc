// SPDX-License-Identifier: Apache-2.0
//
// NVIDIA miscounts a `for` whose counter moves away from its limit, even if another exit ends the
// loop before the counter wraps. A loop that gets a bound has its condition moved there; this moves
// those of the others.
//
//   for (var i = 2u; i < 3; i--) {   =>   for (var i = 2u; ; i--) { if !(i < 3) { break; }

#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

// Signed arithmetic may have been made unsigned.
const Expression* WithoutCasts(const Expression* value) {
  while (value->op == Op::kBitcast || value->op == Op::kConvert) {
    value = value->As<ast::Call>().arguments[0];
  }
  return value;
}

bool Recedes(const ast::Binary& test, const ast::Assign& step) {
  const auto is_counter = [&](const Expression* operand) {
    return operand->op == Op::kLoad && ast::VariableOf(step.target) != nullptr &&
           ast::VariableOf(operand->As<ast::Unary>().operand) == ast::VariableOf(step.target);
  };
  const bool less = test.op == Op::kLess || test.op == Op::kLessEqual;
  if (!less && test.op != Op::kGreater && test.op != Op::kGreaterEqual) return false;
  if (!is_counter(test.left) && !is_counter(test.right)) return false;
  const bool stays_below = less == is_counter(test.left);
  return WithoutCasts(step.value)->op == (stays_below ? Op::kSubtract : Op::kAdd);
}

class RecedingCounters final : public Transform {
 public:
  explicit RecedingCounters(Context& shared) : Transform(shared) { Want({Op::kLoop}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& original = statement.As<ast::Loop>();
    if (original.condition == nullptr || original.continuing == nullptr ||
        original.continuing->statements.empty()) {
      return false;
    }
    const auto* test = original.condition->If<ast::Binary>();
    const auto* step = original.continuing->statements.back()->If<ast::Assign>();
    if (test == nullptr || step == nullptr || !Recedes(*test, *step)) return false;
    ast::Loop loop = original;
    loop.condition = nullptr;
    loop.body = b.Block([&] {
      b.If(b.Unary(Op::kNot, test), [&] { b.Break(); });
      b.Splice(original.body->statements);
    });
    b.Loop(loop);
    return true;
  }
};

}  // namespace

void AddRecedingCounters(Context& context) {
  if (context.Needs(transform::Workaround::kWrappingConditionInBody)) {
    context.arena.New<RecedingCounters>(context);
  }
}

}  // namespace umber::writer::glsl
