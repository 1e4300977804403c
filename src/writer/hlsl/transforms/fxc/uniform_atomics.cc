// SPDX-License-Identifier: Apache-2.0
//
// FXC takes the result of any atomic operation to vary among invocations, and refuses a barrier
// that depends on it. Between two barriers nothing writes, so a plain load will do.
//
//   workgroupUniformLoad(&count)   =>   workgroupBarrier();  let value = count; workgroupBarrier();

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

class UniformAtomics final : public transform::Transform {
 public:
  explicit UniformAtomics(transform::Context& shared) : Transform(shared) {
    Want({ast::Op::kWorkgroupUniformLoad});
  }

  const ast::Expression* RewriteExpression(const ast::Expression& load) override {
    const ast::Expression* place = load.As<ast::Call>().arguments[0];
    if (!place->type->Is(ast::TypeKind::kAtomic)) return nullptr;
    place = b.Once(place);
    Barrier();
    const ast::Expression* value = b.Once(b.Intrinsic("$0", load.type, {place}, ast::kReads));
    Barrier();
    return value;
  }

 private:
  void Barrier() { b.Evaluate(b.Builtin(ast::Op::kWorkgroupBarrier, ast::kVoidType, {})); }
};

}  // namespace

void AddUniformAtomics(transform::Context& context) {
  if (context.lowered.workgroup_memory_size != 0) context.arena.New<UniformAtomics>(context);
}

}  // namespace umber::writer::hlsl
