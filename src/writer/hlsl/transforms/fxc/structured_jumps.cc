// SPDX-License-Identifier: Apache-2.0
//
// Leaves FXC no jump but `if c { break; }`, directly in a loop that may repeat. It miscompiles an
// early `return` when it inlines the function, and overlooks the writes of a branch that ends in
// `break` or `continue`. So what such a jump would skip goes under a condition.
//
//   fn f() -> u32 {                   fn f() -> u32 {
//                                       var result = 0;  var returned = false;
//     if a { return 1; }                if a { result = 1; } else {
//     while b {                           while b {
//       if c { return 2; }      =>          if c { result = 2; returned = true; } else { g(); }
//       g();                                if returned { break; }
//     }                                   }
//     return 3;                           if !returned { result = 3; }
//                                       }
//                                       return result;
//   }                                 }
//
// A loop that never repeats becomes a block.

#include <algorithm>

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

constexpr uint8_t kJumps = ast::kBreaks | ast::kContinues | ast::kReturns;

bool IsBareBreak(const ast::Statement& statement) {
  const auto* branch = statement.If<ast::IfElse>();
  return branch != nullptr && branch->otherwise == nullptr &&
         branch->body->statements.size() == 1 &&
         branch->body->statements[0]->kind == ast::StatementKind::kBreak;
}

bool HasLoop(const ast::Statement* statement) {
  if (const auto* branch = statement->If<ast::IfElse>()) {
    return HasLoop(branch->body) || (branch->otherwise != nullptr && HasLoop(branch->otherwise));
  }
  const auto* block = statement->If<ast::Block>();
  return block != nullptr ? std::ranges::any_of(block->statements, HasLoop)
                          : statement->kind == ast::StatementKind::kLoop;
}

class StructuredJumps final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    for (ast::Function* function : context.lowered.functions) Rewrite(*function);
  }

 private:
  // Says that a jump has been taken. It is made only if something needs it.
  struct Flag {
    std::string_view name;
    ast::Variable* variable = nullptr;
  };

  struct LoopFlags {
    Flag broke = {"broke"};
    Flag continued = {"continued"};
  };

  // What lies round the statements at hand.
  struct Surroundings {
    LoopFlags* loop = nullptr;
    uint8_t tested = 0;   // The kinds of jump that later code must know of.
    uint32_t levels = 0;  // Of nesting that this transform has added.
  };

  void Rewrite(ast::Function& function) {
    const ast::Statements body = function.body->statements;
    returns_early_ = std::ranges::any_of(body, [](const ast::Statement* statement) {
      return statement->Has(ast::kReturns) && statement->kind != ast::StatementKind::kReturn;
    });
    if (!returns_early_ && !HasLoop(function.body)) return;
    b.set_span(function.body->span);
    function.body = b.Block([&] {
      const ast::Type* type = function.return_type;
      result_ =
          returns_early_ && type != ast::kVoidType ? b.Var("result", type, b.Zero(type)) : nullptr;
      returned_ = {"returned"};
      const ast::Block* rebuilt = Rebuild(body, {});
      DeclareIfMade(returned_);
      b.Splice(rebuilt->statements);
      if (result_ != nullptr) b.Return(b.Load(result_));
    });
  }

  void DeclareIfMade(const Flag& flag) {
    if (flag.variable != nullptr) b.Declare(flag.variable);
  }

  const Expression* FlagOf(ast::Behavior jump, const Surroundings& around) {
    Flag& flag = jump == ast::kReturns  ? returned_
                 : jump == ast::kBreaks ? around.loop->broke
                                        : around.loop->continued;
    if (flag.variable == nullptr) {
      flag.variable = b.NewVariable(ast::DeclarationKind::kVar, ast::kBoolType, nullptr, flag.name);
      flag.variable->initializer = b.Bool(false);
    }
    return b.Name(flag.variable);
  }

  // Whether a jump of one of these kinds has been taken.
  const Expression* Taken(uint8_t jumps, const Surroundings& around) {
    const Expression* any = nullptr;
    for (const ast::Behavior jump : {ast::kBreaks, ast::kContinues, ast::kReturns}) {
      if ((jumps & jump) == 0) continue;
      const Expression* taken = b.Load(FlagOf(jump, around));
      any = any != nullptr ? b.Binary(Op::kLogicalOr, {any, taken}) : taken;
    }
    return any;
  }

  const ast::Block* Rebuild(ast::Statements statements, const Surroundings& around) {
    return b.Block([&] {
      for (; statements.size() > 1 && (statements[0]->behaviors & kJumps) == 0;
           statements = statements.subspan(1)) {
        Emit(*statements[0], around);
      }
      if (statements.size() == 1) Emit(*statements[0], around);
      if (statements.size() <= 1) return;
      // FXC limits nesting.
      constexpr uint32_t kMostLevels = 8;
      around.levels < kMostLevels ? EmitNested(*statements[0], statements.subspan(1), around)
                                  : EmitFlat(statements, around);
    });
  }

  // `first` may skip `rest`.
  void EmitNested(const ast::Statement& first, ast::Statements rest, Surroundings around) {
    Surroundings inner = around;
    ++inner.levels;
    const auto* branch = first.If<ast::IfElse>();
    if (branch != nullptr && branch->otherwise == nullptr && !branch->body->Has(ast::kNext)) {
      const ast::Block* body = Rebuild(branch->body->statements, around);
      const ast::Block* otherwise = Rebuild(rest, inner);
      b.set_span(first.span);
      if (body->statements.empty()) return b.If(b.Unary(Op::kNot, branch->condition), otherwise);
      return b.If(branch->condition, body, otherwise);
    }
    const uint8_t jumps = first.behaviors & kJumps;
    around.tested |= jumps;
    Emit(first, around);
    const Expression* runs = b.Unary(Op::kNot, Taken(jumps, around));
    b.If(runs, Rebuild(rest, inner));
  }

  // Each statement gets a condition of its own. A declaration must stay in scope, so only its
  // initializer goes under one.
  void EmitFlat(ast::Statements statements, Surroundings around) {
    uint8_t jumps = 0;
    for (const ast::Statement* statement : statements) jumps |= statement->behaviors & kJumps;
    around.tested |= jumps;
    const Expression* runs = b.Unary(Op::kNot, Taken(jumps, around));
    for (const ast::Statement* statement : statements) {
      const auto* declare = statement->If<ast::Declare>();
      if (declare == nullptr) {
        b.If(runs, [&] { Emit(*statement, around); });
        continue;
      }
      const ast::Variable& variable = *declare->variable;
      if (variable.initializer == nullptr || ast::ValueOf(variable.initializer) != nullptr) {
        b.Splice(statement);
        continue;
      }
      const Expression* start = b.Var("start", variable.type, b.Zero(variable.type));
      b.If(runs, [&] { b.Store({start, b.Once(variable.initializer)}); });
      b.Redeclare(variable, b.Load(start));
    }
  }

  void Emit(const ast::Statement& statement, const Surroundings& around) {
    b.set_span(statement.span);
    if (const auto* block = statement.If<ast::Block>()) {
      b.Splice(Rebuild(block->statements, around));
    } else if (const auto* branch = statement.If<ast::IfElse>()) {
      const ast::Block* body = Rebuild(branch->body->statements, around);
      const ast::Statement* otherwise = branch->otherwise;
      if (otherwise != nullptr) {
        otherwise = b.Block([&] { Emit(*otherwise, around); })->statements[0];
      }
      b.set_span(statement.span);
      b.If(branch->condition, body, otherwise);
    } else if (const auto* loop = statement.If<ast::Loop>()) {
      const bool repeats = loop->break_if == nullptr &&
                           (loop->body->behaviors & (ast::kNext | ast::kContinues)) != 0;
      repeats ? EmitLoop(*loop, around) : EmitOnce(*loop, around);
    } else if (statement.Has(ast::kNext) || (statement.Has(ast::kReturns) && !returns_early_)) {
      b.Splice(&statement);
    } else {
      const auto* exit = statement.If<ast::Return>();
      if (exit != nullptr && exit->value != nullptr) b.Store({result_, exit->value});
      const auto jump = static_cast<ast::Behavior>(statement.behaviors);
      if ((around.tested & jump) != 0) b.Store({FlagOf(jump, around), b.Bool(true)});
    }
  }

  // The flags start anew with each iteration.
  void EmitBody(ast::Statements body, uint8_t exits, Surroundings around) {
    LoopFlags flags;
    around.loop = &flags;
    around.tested = (around.tested & ast::kReturns) | exits;
    const ast::Block* rebuilt = Rebuild(body, around);
    DeclareIfMade(flags.broke);
    DeclareIfMade(flags.continued);
    b.Splice(rebuilt->statements);
    if (exits != 0) b.If(Taken(exits, around), [&] { b.Break(); });
  }

  void EmitOnce(const ast::Loop& loop, const Surroundings& around) {
    b.Splice(b.Block([&] {
      if (loop.initializer != nullptr) b.Splice(loop.initializer);
      const auto body = [&] { EmitBody(loop.body->statements, 0, around); };
      loop.condition != nullptr ? b.If(loop.condition, body) : body();
    }));
  }

  void EmitLoop(ast::Loop loop, const Surroundings& around) {
    ast::Statements rest = loop.body->statements;
    loop.body = b.Block([&] {
      for (; !rest.empty() && ((rest[0]->behaviors & kJumps) == 0 || IsBareBreak(*rest[0]));
           rest = rest.subspan(1)) {
        IsBareBreak(*rest[0]) ? b.Splice(rest[0]) : Emit(*rest[0], around);
      }
      uint8_t exits = 0;
      for (const ast::Statement* statement : rest) {
        exits |= statement->behaviors & (ast::kBreaks | ast::kReturns);
      }
      EmitBody(rest, exits, around);
    });
    b.set_span(loop.span);
    b.Loop(loop);
  }

  // Of the function at hand.
  bool returns_early_ = false;
  const Expression* result_ = nullptr;
  Flag returned_;
};

}  // namespace

void AddStructuredJumps(transform::Context& context) {
  context.arena.New<StructuredJumps>(context);
}

}  // namespace umber::writer::hlsl
