// SPDX-License-Identifier: Apache-2.0
//
// Takes `continue` out of a `switch`: FXC refuses it there, and several drivers get it wrong. It
// becomes a `break`, and a flag carries it on.
//
//   switch x {                      var continued = false;
//     case 1 { continue; }    =>    switch x {
//     default {}                      case 1 { continued = true; break; }
//   }                                 default {}
//                                   }
//                                   if continued { continue; }

#include <span>

#include "src/transform/transform.h"
#include "src/writer/text/transforms/jumps.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer::text {
namespace {

class SwitchContinues final : public transform::Transform {
 public:
  explicit SwitchContinues(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kSwitch});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    if (!statement.Has(ast::kContinues)) return false;
    const auto& original = statement.As<ast::Switch>();
    // No flag is needed if `continue` is the only way to the end of the switch.
    const ast::Expression* continued =
        statement.Has(ast::kNext) ? b.Var("continued", ast::kBoolType, b.Bool(false)) : nullptr;

    const std::span<ast::Clause> clauses = context.arena.Copy(original.clauses);
    for (ast::Clause& clause : clauses) {
      clause.body = b.Block([&] {
        ReplaceJumps(b, clause.body->statements, ast::kContinues, [&](const ast::Statement&) {
          if (continued != nullptr) b.Store({continued, b.Bool(true)});
          b.Break();
        });
      });
    }
    b.Switch(original.selector, clauses);

    if (continued != nullptr) {
      b.If(b.Load(continued), [&] { b.Continue(); });
    } else {
      b.Continue();
    }
    return true;
  }
};

}  // namespace

void AddSwitchContinues(transform::Context& context) {
  context.arena.New<SwitchContinues>(context);
}

}  // namespace umber::writer::text
