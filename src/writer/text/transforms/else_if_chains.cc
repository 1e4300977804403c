// SPDX-License-Identifier: Apache-2.0
//
// Cuts a long chain of `else if` into short ones that follow each other. To the next compiler each
// clause is a level of nesting, and FXC takes only 64 of those.
//
//   if a { ... }                 var undecided = false;
//   else if b { ... }            if a { ... } else if b { ... } else { undecided = true; }
//   else if c { ... }       =>   if undecided {
//   else if d { ... }              undecided = false;
//   else { ... }                   if c { ... } else if d { ... } else { undecided = true; }
//                                }
//                                if undecided { ... }
//
// A chain is built from its last clause up, and nothing tells which clause is the first. So this
// works on whole functions, once they are built.

#include <algorithm>
#include <span>

#include "src/transform/transform.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer::text {
namespace {

// The `if` of an `else if`, or null. Where its condition needs statements, it ends a block of
// those, which unlike a block of the author's has the span of that `if`.
const ast::IfElse* NextClause(const ast::Statement* otherwise) {
  if (otherwise == nullptr) return nullptr;
  const auto* block = otherwise->If<ast::Block>();
  if (block == nullptr) return &otherwise->As<ast::IfElse>();
  if (block->statements.empty() || block->statements.back()->span.begin != block->span.begin) {
    return nullptr;
  }
  return block->statements.back()->If<ast::IfElse>();
}

// The statements that an `else if` needs before its condition.
ast::Statements PreludeOf(const ast::Statement& otherwise) {
  const auto* block = otherwise.If<ast::Block>();
  return block != nullptr ? block->statements.first(block->statements.size() - 1)
                          : ast::Statements();
}

// In the methods, `room` is how many more `else if` clauses may lie on a path to a statement.
class ElseIfChains final : public transform::Transform {
 public:
  ElseIfChains(transform::Context& shared, uint32_t limit) : Transform(shared), limit_(limit) {}

  void Finish() override {
    for (ast::Function* function : context.lowered.functions) {
      function->body = Rebuild(*function->body, limit_ - 1);
    }
  }

 private:
  const ast::Block* Rebuild(const ast::Block& block, uint32_t room) {
    return b.Block([&] {
      for (const ast::Statement* statement : block.statements) Emit(*statement, room);
      b.set_span(block.span);
    });
  }

  void Emit(const ast::Statement& statement, uint32_t room) {
    if (const auto* block = statement.If<ast::Block>()) return b.Splice(Rebuild(*block, room));
    if (const auto* branch = statement.If<ast::IfElse>()) return EmitChain(*branch, room);
    if (const auto* choice = statement.If<ast::Switch>()) {
      const std::span<ast::Clause> clauses = context.arena.Copy(choice->clauses);
      for (ast::Clause& clause : clauses) clause.body = Rebuild(*clause.body, room);
      b.set_span(statement.span);
      return b.Switch(choice->selector, clauses);
    }
    if (statement.kind != ast::StatementKind::kLoop) return b.Splice(&statement);
    ast::Loop loop = statement.As<ast::Loop>();
    loop.body = Rebuild(*loop.body, room);
    b.set_span(statement.span);
    b.Loop(loop);
  }

  void EmitChain(const ast::IfElse& first, uint32_t room) {
    uint32_t length = 0;
    for (const ast::IfElse* clause = &first; (clause = NextClause(clause->otherwise)) != nullptr;) {
      ++length;
    }
    b.set_span(first.span);
    const ast::Expression* undecided =
        length > room ? b.Var("undecided", ast::kBoolType, b.Bool(false)) : nullptr;
    const ast::Statement* rest = EmitGroup(first, room, undecided);
    while (rest != nullptr) {
      b.If(b.Load(undecided), [&] {
        b.Store({undecided, b.Bool(false)});
        b.Splice(PreludeOf(*rest));
        rest = EmitGroup(*NextClause(rest), room, undecided);
      });
    }
  }

  // Emits `clause` and up to `room` more. Returns the `else if` that is left over, or null.
  const ast::Statement* EmitGroup(const ast::IfElse& clause, uint32_t room,
                                  const ast::Expression* undecided) {
    const ast::Block* body = Rebuild(*clause.body, room);
    const ast::Statement* otherwise = clause.otherwise;
    const ast::Statement* rest = nullptr;
    if (const ast::IfElse* next = NextClause(otherwise); next == nullptr) {
      if (otherwise != nullptr) otherwise = Rebuild(otherwise->As<ast::Block>(), room);
    } else if (room == 0) {
      rest = otherwise;
      otherwise = b.Block([&] { b.Store({undecided, b.Bool(true)}); });
    } else {
      const ast::Block* block = b.Block([&] {
        b.Splice(PreludeOf(*otherwise));
        rest = EmitGroup(*next, room - 1, undecided);
      });
      otherwise = block->statements.size() == 1 ? block->statements[0] : block;
    }
    b.set_span(clause.span);
    b.If(clause.condition, body, otherwise);
    return rest;
  }

  uint32_t limit_;
};

}  // namespace

void AddElseIfChainsWith(transform::Context& context, uint32_t limit) {
  if (std::ranges::any_of(context.reach.functions, [&](const ast::ReachedFunction& reached) {
        return reached.function->body->depth > limit;
      })) {
    context.arena.New<ElseIfChains>(context, limit);
  }
}

}  // namespace umber::writer::text
