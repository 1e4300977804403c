// SPDX-License-Identifier: Apache-2.0
//
// With -Od, FXC can drop the only exit of a loop whose first value it learns by inlining, if that
// makes the loop run once. So it must not know when such a loop's condition holds. Other loops stay
// as they are: hiding their conditions too makes FXC refuse some.
//
//   for (var i = first; i < 4; i++)   =>   for (var i = first; (i < 4) != umber_never; i++)

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/fxc/never.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

bool IsOpaque(const ast::Expression& condition) {
  if (condition.op != ast::Op::kNotEqual) return false;
  const ast::Expression& right = *condition.As<ast::Binary>().right;
  return right.op == ast::Op::kIntrinsic && right.As<ast::Call>().arguments.empty();
}

class OpaqueConditions final : public transform::Transform {
 public:
  explicit OpaqueConditions(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kLoop});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    ast::Loop loop = statement.As<ast::Loop>();
    if (loop.condition == nullptr || loop.initializer == nullptr) return false;
    const ast::Expression* first = loop.initializer->As<ast::Declare>().variable->initializer;
    if (first == nullptr || ast::ValueOf(first) != nullptr) return false;
    // Earlier transforms build some loops a second time, when they finish.
    if (IsOpaque(*loop.condition)) return false;
    DefineNever(context);
    loop.condition = b.Binary(ast::Op::kNotEqual,
                              {loop.condition, b.Intrinsic("$T(umber_never)", ast::kBoolType, {})});
    b.Loop(loop);
    return true;
  }
};

}  // namespace

void AddOpaqueConditions(transform::Context& context) {
  if (context.Needs(transform::Workaround::kUnoptimizedFxc)) {
    context.arena.New<OpaqueConditions>(context);
  }
}

}  // namespace umber::writer::hlsl
