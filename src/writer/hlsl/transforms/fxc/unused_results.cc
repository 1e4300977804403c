// SPDX-License-Identifier: Apache-2.0
//
// FXC stops with an internal error, or fails to unroll a loop that nobody asked it to, if the
// result of a call is dropped in or after a loop. So the result gets a name.
//
//   f();   =>   let unused = f();

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

class UnusedResults final : public transform::Transform {
 public:
  explicit UnusedResults(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kEvaluate});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const ast::Expression* call = statement.As<ast::Evaluate>().call;
    if (call->op != ast::Op::kCall || call->type == ast::kVoidType) return false;
    b.Let("unused", call);
    return true;
  }
};

}  // namespace

void AddUnusedResults(transform::Context& context) { context.arena.New<UnusedResults>(context); }

}  // namespace umber::writer::hlsl
