// SPDX-License-Identifier: Apache-2.0
//
// Puts barriers round the load, so that no invocation writes the variable while another reads it.
//
//   workgroupUniformLoad(&v)   =>   workgroupBarrier();  let value = v;  workgroupBarrier();

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class UniformLoads final : public Transform {
 public:
  explicit UniformLoads(Context& shared) : Transform(shared) { Want({Op::kWorkgroupUniformLoad}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Expression* place = b.Once(expression.As<ast::Call>().arguments[0]);
    Barrier();
    const bool atomic = place->type->Is(TypeKind::kAtomic);
    const Expression* value =
        b.Once(atomic ? b.Builtin(Op::kAtomicLoad, expression.type, {place}) : b.Load(place));
    Barrier();
    return value;
  }

 private:
  void Barrier() { b.Evaluate(b.Builtin(Op::kWorkgroupBarrier, ast::kVoidType, {})); }
};

}  // namespace

void AddUniformLoads(Context& context) {
  if (context.lowered.workgroup_memory_size != 0) context.arena.New<UniformLoads>(context);
}

}  // namespace umber::transform
