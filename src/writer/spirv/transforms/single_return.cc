// SPDX-License-Identifier: Apache-2.0
//
// Leaves each function one `return`, at its end. Vulkan promises that invocations meet again where
// a construct merges, and not after a call from which some returned early.
//
//   fn f() -> u32 {                   fn f() -> u32 {
//     loop {                            var result;  var returned = false;
//       if a { return 1; }              switch 0u { default {
//       if b { break; }         =>        loop {
//     }                                     if a { result = 1; returned = true; break; }
//     return 2;                             if b { break; }
//   }                                     }
//                                         if returned { break; }
//                                         result = 2;  break;
//                                       } }
//                                       return result;
//                                     }

#include <algorithm>
#include <span>

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"
#include "src/writer/text/transforms/jumps.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;

class SingleReturn final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    for (ast::Function* function : context.lowered.functions) {
      if (ReturnsEarly(*function->body)) Rewrite(*function);
    }
  }

 private:
  void Rewrite(ast::Function& function) {
    b.set_span(function.body->span);
    function.body = b.Block([&] {
      // What comes before the first way out needs nothing around it.
      const ast::Statements all = function.body->statements;
      const auto first = std::ranges::find_if(
          all, [](const auto* statement) { return statement->Has(ast::kReturns); });
      b.Splice({all.begin(), first});

      result_ =
          function.return_type != ast::kVoidType ? b.Var("result", function.return_type) : nullptr;
      returned_ = nullptr;
      const ast::Block* rest = WithBreaks({first, all.end()}, false);
      if (returned_ != nullptr) b.Declare(returned_);
      b.Breakable(rest);
      if (result_ != nullptr) b.Return(b.Load(result_));
    });
  }

  // `flagged` says that a loop or `switch` around them has other exits, to be told from a return.
  const ast::Block* WithBreaks(ast::Statements statements, bool flagged) {
    return b.Block([&] {
      text::ReplaceJumps(b, statements, ast::kReturns, [&](const ast::Statement& statement) {
        const auto* exit = statement.If<ast::Return>();
        if (exit == nullptr) return RewriteConstruct(statement, flagged);
        if (exit->value != nullptr) b.Store({result_, exit->value});
        if (flagged) b.Store({Returned(), b.Bool(true)});
        b.Break();
      });
    });
  }

  void RewriteConstruct(const ast::Statement& statement, bool flagged) {
    const bool has_other_exits = statement.Has(ast::kNext);
    flagged |= has_other_exits;
    if (const auto* original = statement.If<ast::Switch>()) {
      const std::span<ast::Clause> clauses = context.arena.Copy(original->clauses);
      for (ast::Clause& clause : clauses)
        clause.body = WithBreaks(clause.body->statements, flagged);
      b.Switch(original->selector, clauses);
    } else {
      ast::Loop loop = statement.As<ast::Loop>();
      loop.body = WithBreaks(loop.body->statements, flagged);
      b.Loop(loop);
    }
    if (!has_other_exits) return b.Break();
    b.If(b.Load(Returned()), [&] { b.Break(); });
  }

  const Expression* Returned() {
    if (returned_ == nullptr) {
      returned_ = b.NewVariable(ast::DeclarationKind::kVar, ast::kBoolType, nullptr, "returned");
      returned_->initializer = b.Bool(false);
    }
    return b.Name(returned_);
  }

  // Of the function at hand. Each is null unless it is needed.
  const Expression* result_ = nullptr;
  ast::Variable* returned_ = nullptr;
};

}  // namespace

bool ReturnsEarly(const ast::Block& body) {
  return body.Has(ast::kReturns) &&
         std::ranges::any_of(body.statements, [](const ast::Statement* statement) {
           return statement->Has(ast::kReturns) && statement->kind != ast::StatementKind::kReturn;
         });
}

void AddSingleReturn(transform::Context& context) {
  if (context.Needs(transform::Workaround::kSingleReturn)) context.arena.New<SingleReturn>(context);
}

}  // namespace umber::writer::spirv
