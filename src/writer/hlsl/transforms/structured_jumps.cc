// SPDX-License-Identifier: Apache-2.0
//
// Leaves FXC no jump but the `break` and `continue` of a loop that may repeat. It miscompiles an
// early `return` when it inlines the function, and a `break` when it unrolls a loop that runs once.
// So what such a jump would skip goes under a condition.
//
//   fn f() -> u32 {                   fn f() -> u32 {
//                                       var result = 0;  var returned = false;
//     if a { return 1; }                if a { result = 1; } else {
//     while b {                           while b {
//       if c { return 2; }      =>          if c { result = 2; returned = true; break; }
//     }                                   }
//     return 3;                           if !returned { result = 3; }
//                                       }
//                                       return result;
//   }                                 }

#include <algorithm>

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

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

  // What lies round the statements at hand.
  struct Surroundings {
    bool in_loop = false;      // One that stays a loop.
    Flag* broke = nullptr;     // Of the loop that `break` leaves, if that runs once.
    bool tests_break = false;  // Later code of that loop must know of a `break`.
    bool tests_return = false;
    uint32_t levels = 0;  // Of nesting that this transform has added.
  };

  static bool RunsOnce(const ast::Loop& loop) {
    if (loop.break_if != nullptr) return true;
    return !loop.body->Has(ast::kNext) && !loop.body->Has(ast::kContinues);
  }

  static bool HasLoopThatRunsOnce(const ast::Statement* statement) {
    if (const auto* loop = statement->If<ast::Loop>()) {
      return RunsOnce(*loop) || HasLoopThatRunsOnce(loop->body);
    }
    if (const auto* branch = statement->If<ast::IfElse>()) {
      return HasLoopThatRunsOnce(branch->body) ||
             (branch->otherwise != nullptr && HasLoopThatRunsOnce(branch->otherwise));
    }
    const auto* block = statement->If<ast::Block>();
    return block != nullptr && std::ranges::any_of(block->statements, HasLoopThatRunsOnce);
  }

  void Rewrite(ast::Function& function) {
    const ast::Statements body = function.body->statements;
    returns_early_ = std::ranges::any_of(body, [](const ast::Statement* statement) {
      return statement->Has(ast::kReturns) && statement->kind != ast::StatementKind::kReturn;
    });
    if (!returns_early_ && !HasLoopThatRunsOnce(function.body)) return;
    b.set_span(function.body->span);
    function.body = b.Block([&] {
      const ast::Type* type = function.return_type;
      result_ =
          returns_early_ && type != ast::kVoidType ? b.Var("result", type, b.Zero(type)) : nullptr;
      returned_ = {"returned"};
      EmitWith(returned_, Rebuild(body, {}));
      if (result_ != nullptr) b.Return(b.Load(result_));
    });
  }

  void EmitWith(const Flag& flag, const ast::Block* body) {
    if (flag.variable != nullptr) b.Declare(flag.variable);
    b.Splice(body->statements);
  }

  const Expression* PlaceOf(Flag& flag) {
    if (flag.variable == nullptr) {
      flag.variable = b.NewVariable(ast::DeclarationKind::kVar, ast::kBoolType, nullptr, flag.name);
      flag.variable->initializer = b.Bool(false);
    }
    return b.Name(flag.variable);
  }

  const ast::Block* Rebuild(ast::Statements statements, Surroundings around) {
    return b.Block([&] { EmitAll(statements, around); });
  }

  // Whether `statement` holds a jump of each kind that is to be a jump no more.
  static bool LosesBreak(const ast::Statement& statement, const Surroundings& around) {
    return around.broke != nullptr && statement.Has(ast::kBreaks);
  }
  static bool LosesReturn(const ast::Statement& statement, const Surroundings& around) {
    return !around.in_loop && statement.Has(ast::kReturns);
  }

  void EmitAll(ast::Statements statements, Surroundings around) {
    for (; !statements.empty(); statements = statements.subspan(1)) {
      const ast::Statement& first = *statements[0];
      if (statements.size() > 1 && (LosesBreak(first, around) || LosesReturn(first, around))) {
        // FXC limits nesting.
        constexpr uint32_t kMostLevels = 8;
        return around.levels < kMostLevels ? EmitNested(first, statements.subspan(1), around)
                                           : EmitFlat(statements, around);
      }
      Emit(first, around);
    }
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
      return b.If(branch->condition, body, otherwise);
    }
    const bool breaks = LosesBreak(first, around);
    const bool returns = LosesReturn(first, around);
    around.tests_break |= breaks;
    around.tests_return |= returns;
    Emit(first, around);
    b.If(NotSkipped(breaks ? around.broke : nullptr, returns), Rebuild(rest, inner));
  }

  // Each statement gets a condition of its own. A declaration must stay in scope, so only its
  // initializer goes under one.
  void EmitFlat(ast::Statements statements, Surroundings around) {
    around.tests_break = around.broke != nullptr;
    around.tests_return |= returns_early_;
    const Expression* runs = NotSkipped(around.broke, returns_early_);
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

  // At least one of the two must be asked for.
  const Expression* NotSkipped(Flag* broke, bool returns) {
    const Expression* skipped = b.Load(PlaceOf(broke != nullptr ? *broke : returned_));
    if (broke != nullptr && returns) {
      skipped = b.Binary(Op::kLogicalOr, {skipped, b.Load(PlaceOf(returned_))});
    }
    return b.Unary(Op::kNot, skipped);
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
      RunsOnce(*loop) ? EmitOnce(*loop, around) : EmitLoop(*loop, around);
    } else if (statement.kind == ast::StatementKind::kBreak && around.broke != nullptr) {
      if (around.tests_break) b.Store({PlaceOf(*around.broke), b.Bool(true)});
    } else if (const auto* exit = statement.If<ast::Return>(); exit != nullptr && returns_early_) {
      if (exit->value != nullptr) b.Store({result_, exit->value});
      if (around.tests_return) b.Store({PlaceOf(returned_), b.Bool(true)});
      if (around.in_loop) b.Break();
    } else {
      b.Splice(&statement);
    }
  }

  void EmitOnce(const ast::Loop& loop, Surroundings around) {
    Flag broke = {"broke"};
    around.broke = &broke;
    around.tests_break = false;
    const ast::Block* body = Rebuild(loop.body->statements, around);
    b.set_span(loop.span);
    b.Splice(b.Block([&] {
      if (loop.initializer != nullptr) b.Splice(loop.initializer);
      if (loop.condition == nullptr) return EmitWith(broke, body);
      b.If(loop.condition, [&] { EmitWith(broke, body); });
    }));
  }

  void EmitLoop(ast::Loop loop, const Surroundings& around) {
    loop.body =
        Rebuild(loop.body->statements, {.in_loop = true,
                                        .tests_return = around.tests_return || around.in_loop,
                                        .levels = around.levels});
    b.set_span(loop.span);
    b.Loop(loop);
    if (around.in_loop && loop.Has(ast::kReturns)) {
      b.If(b.Load(PlaceOf(returned_)), [&] { b.Break(); });
    }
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
