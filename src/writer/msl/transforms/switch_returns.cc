// SPDX-License-Identifier: Apache-2.0
//
// Hides that a clause of a `switch` always returns, since that can crash Metal's compiler. The test
// is of a zero that the compiler must not fold.
//
//   case 1 { return x; }   =>   case 1 { if volatile_zero == 0u { return x; } }

#include <span>
#include <utility>

#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;

class SwitchReturns final : public transform::Transform {
 public:
  explicit SwitchReturns(transform::Context& shared) : Transform(shared) { Want({Op::kSwitch}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    if (!statement.Has(ast::kReturns)) return false;
    const auto& original = statement.As<ast::Switch>();
    const std::span<ast::Clause> clauses = context.arena.Copy(original.clauses);
    for (ast::Clause& clause : clauses) clause.body = WithHiddenReturn(*clause.body);
    b.Switch(original.selector, clauses);
    return true;
  }

 private:
  // A `return` can only be the last statement of its block.
  const ast::Block* WithHiddenReturn(const ast::Block& block) {
    if (!block.Has(ast::kReturns)) return &block;
    const ast::Statement* last = block.statements.back();
    return b.Block([&] {
      b.Splice(block.statements.first(block.statements.size() - 1));
      if (last->kind == ast::StatementKind::kReturn) {
        b.If(b.Binary(Op::kEqual, {VolatileZero(), b.U32(0)}), [&] { b.Splice(last); });
      } else {
        b.Splice(last->kind == ast::StatementKind::kBlock ? WithHiddenReturn(last->As<ast::Block>())
                                                          : last);
      }
    });
  }

  const Expression* VolatileZero() {
    if (!std::exchange(declared_, true)) {
      context.lowered.preambles.Push("static volatile constexpr constant uint umber_zero = 0u;");
    }
    return b.Intrinsic("$T(umber_zero)", ast::kU32Type, {});
  }

  bool declared_ = false;
};

}  // namespace

void AddSwitchReturns(transform::Context& context) { context.arena.New<SwitchReturns>(context); }

}  // namespace umber::writer::msl
