// SPDX-License-Identifier: Apache-2.0
//
// Moves a continuing block that does not fit in the header of a `for` to the end of the body.
// Copying it to each `continue` would make the output grow exponentially with nesting. So the part
// of the body that has them goes in a loop that runs once, and they break out of that.
//
//   loop {                          loop {
//     let a = ...;                    let a = ...;
//                                     var broke = false;
//                                     loop {
//     if b { continue; }      =>        if b { break; }
//     if c { break; }                   if c { broke = true; break; }
//                                       continuing { break if true; }
//                                     }
//     continuing {                    if broke { break; }
//       f(a);                         f(a);
//       break if d;                   if d { break; }
//     }                             }
//   }

#include <algorithm>

#include "src/transform/transform.h"
#include "src/writer/text/transforms/jumps.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer::text {
namespace {

// The first of `statements` that has `behavior`, and all that follow it.
ast::Statements FromFirst(ast::Behavior behavior, ast::Statements statements) {
  const auto has = [&](const ast::Statement* statement) { return statement->Has(behavior); };
  return {std::ranges::find_if(statements, has), statements.end()};
}

class ContinuingBlocks final : public transform::Transform {
 public:
  explicit ContinuingBlocks(transform::Context& shared)
      : Transform(shared), declared_in_(shared.arena) {
    Want({ast::Op::kLoop});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& original = statement.As<ast::Loop>();
    if (FitsInHeader(original)) return false;
    ast::Loop loop = original;
    loop.continuing = nullptr;
    loop.break_if = nullptr;
    loop.body = b.Block([&] {
      EmitBody(original.body->statements);
      if (original.continuing != nullptr) b.Splice(original.continuing->statements);
      if (original.break_if != nullptr) {
        b.set_span(original.break_if->span);
        b.If(original.break_if, [&] { b.Break(); });
      }
    });
    b.set_span(original.span);
    b.Loop(loop);
    return true;
  }

 private:
  // The header takes one call, or up to two plain stores with a comma between. WebGL and FXC refuse
  // a call with no result beside a comma, and a store to a byte-addressed buffer is such a call.
  bool FitsInHeader(const ast::Loop& loop) {
    if (loop.break_if != nullptr) return false;
    if (loop.continuing == nullptr) return true;
    const ast::Statements steps = loop.continuing->statements;
    if (steps.size() > 2) return false;

    declared_in_.GrowTo(context.lowered.variable_count);
    for (const ast::Statement* statement : loop.body->statements) {
      if (const auto* declare = statement->If<ast::Declare>()) {
        declared_in_[declare->variable->id] = loop.body;
      }
    }
    return std::ranges::all_of(steps, [&](const ast::Statement* step) {
      if (const auto* store = step->If<ast::Assign>()) {
        return store->value->type->HasLanes() && store->target->op != ast::Op::kAtOffset &&
               !NamesLocalOf(loop.body, store->target) && !NamesLocalOf(loop.body, store->value);
      }
      const auto* evaluate = step->If<ast::Evaluate>();
      return evaluate != nullptr && steps.size() == 1 && !NamesLocalOf(loop.body, evaluate->call);
    });
  }

  bool NamesLocalOf(const ast::Block* body, const ast::Expression* expression) const {
    if (const ast::Variable* variable = ast::VariableOf(expression)) {
      return declared_in_[variable->id] == body;
    }
    bool names = false;
    ast::ForEachChild(*expression, [&](const ast::Expression* child) {
      names = names || NamesLocalOf(body, child);
    });
    return names;
  }

  // WGSL lets the continuing block see only what is declared before the first `continue`, so the
  // rest can have a scope of its own.
  void EmitBody(ast::Statements body) {
    const ast::Statements rest = FromFirst(ast::kContinues, body);
    b.Splice(body.first(body.size() - rest.size()));
    if (rest.empty()) return;

    const bool breaks = !FromFirst(ast::kBreaks, rest).empty();
    const ast::Expression* broke = breaks ? b.Var("broke", ast::kBoolType, b.Bool(false)) : nullptr;
    const auto leave = [&](const ast::Statement& jump) {
      if (jump.kind == ast::StatementKind::kBreak) b.Store({broke, b.Bool(true)});
      b.Break();
    };
    RunOnce(b, b.Block([&] { ReplaceJumps(b, rest, ast::kBreaks | ast::kContinues, leave); }));
    if (breaks) b.If(b.Load(broke), [&] { b.Break(); });
  }

  Vector<const ast::Block*> declared_in_;  // By variable: the loop body that declares it.
};

}  // namespace

void AddContinuingBlocks(transform::Context& context) {
  context.arena.New<ContinuingBlocks>(context);
}

}  // namespace umber::writer::text
