// SPDX-License-Identifier: Apache-2.0
//
// FXC cannot be trusted with a `switch`. It loses a `return` from one in a loop, stops with an
// internal error if a clause assigns the selector, and miscompiles one that has only a default. It
// gets the same logic right as `if`s.
//
//   switch x {                             let selector = x;
//     case 1, 2 { f(); }                   if selector == 1 || selector == 2 { f(); }
//     default { if c { break; } g(); }  => else { do { if c { break; } g(); } while (false); }
//   }

#include <algorithm>
#include <span>

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"
#include "src/writer/text/transforms/jumps.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

class SwitchesAsIfs final : public transform::Transform {
 public:
  explicit SwitchesAsIfs(transform::Context& shared) : Transform(shared) { Want({Op::kSwitch}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& original = statement.As<ast::Switch>();
    // The default goes last, where it needs no test.
    const std::span<ast::Clause> clauses = context.arena.Copy(original.clauses);
    const auto is_default = [](const ast::Clause& clause) {
      return std::ranges::count(clause.selectors, nullptr) != 0;
    };
    const auto fallback = std::ranges::find_if(clauses, is_default);
    std::rotate(fallback, fallback + 1, clauses.end());
    b.Splice(Choose(clauses.size() > 1 ? b.Once(original.selector) : nullptr, clauses));
    return true;
  }

 private:
  // Runs the clause that `selector` picks, or else the last. FXC limits nesting, so many clauses
  // are halved, and only a few make a chain.
  const ast::Statement* Choose(const Expression* selector, List<ast::Clause> clauses) {
    if (clauses.size() == 1) return BodyOf(clauses[0]);
    constexpr size_t kLongestChain = 4;
    const List<ast::Clause> first =
        clauses.first(clauses.size() > kLongestChain ? clauses.size() / 2 : 1);
    const ast::Statement* taken = Choose(selector, first);
    const ast::Block* body = taken->If<ast::Block>();
    if (body == nullptr) body = b.Block([&] { b.Splice(taken); });
    const ast::Statement* otherwise = Choose(selector, clauses.subspan(first.size()));
    if (const auto* block = otherwise->If<ast::Block>(); block && block->statements.empty()) {
      otherwise = nullptr;
    }
    return b.Block([&] { b.If(Picks(selector, first), body, otherwise); })->statements[0];
  }

  const Expression* Picks(const Expression* selector, List<ast::Clause> clauses) {
    Vector<const Expression*> values(context.arena);
    for (const ast::Clause& clause : clauses) values.Append(clause.selectors);
    return IsAmong(selector, values.list());
  }

  // The halves keep the expression shallow.
  const Expression* IsAmong(const Expression* selector, ast::Expressions values) {
    if (values.size() == 1) return b.Binary(Op::kEqual, {selector, values[0]});
    const size_t half = (values.size() + 1) / 2;
    return b.Binary(Op::kLogicalOr, {IsAmong(selector, values.first(half)),
                                     IsAmong(selector, values.subspan(half))});
  }

  const ast::Block* BodyOf(const ast::Clause& clause) {
    const ast::Block* body = clause.body;
    if (!body->Has(ast::kBreaks)) return body;
    if (body->statements.back()->kind == ast::StatementKind::kBreak) {
      body = b.Block([&] { b.Splice(body->statements.first(body->statements.size() - 1)); });
    }
    return body->Has(ast::kBreaks) ? b.Block([&] { text::RunOnce(b, body); }) : body;
  }
};

}  // namespace

void AddSwitchesAsIfs(transform::Context& context) { context.arena.New<SwitchesAsIfs>(context); }

}  // namespace umber::writer::hlsl
