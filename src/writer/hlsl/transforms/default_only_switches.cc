// SPDX-License-Identifier: Apache-2.0
//
// FXC miscompiles a `switch` that has only a default. Its body becomes a plain block or, if it has
// a `break`, a loop that runs once.
//
//   switch x { default { f(); } }             =>   { f(); }
//   switch x { default { if c { break; } } }  =>   do { if (c) { break; } } while (false);

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"
#include "src/writer/text/transforms/jumps.h"

namespace umber::writer::hlsl {
namespace {

class DefaultOnlySwitches final : public transform::Transform {
 public:
  explicit DefaultOnlySwitches(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kSwitch});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const List<ast::Clause> clauses = statement.As<ast::Switch>().clauses;
    if (clauses.size() != 1) return false;
    const ast::Block* body = clauses[0].body;
    if (body->Has(ast::kBreaks)) {
      text::RunOnce(b, body);
    } else {
      b.Splice(body);
    }
    return true;
  }
};

}  // namespace

void AddDefaultOnlySwitches(transform::Context& context) {
  context.arena.New<DefaultOnlySwitches>(context);
}

}  // namespace umber::writer::hlsl
