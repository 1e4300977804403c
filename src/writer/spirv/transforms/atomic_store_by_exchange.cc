// SPDX-License-Identifier: Apache-2.0
//
// Stores to an atomic in workgroup memory by exchanging it.
//
//   atomicStore(&counter, 0);   =>   _ = atomicExchange(&counter, 0);

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;

class AtomicStoreByExchange final : public transform::Transform {
 public:
  explicit AtomicStoreByExchange(transform::Context& shared) : Transform(shared) {
    Want({Op::kAtomicStore});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const ast::Expressions arguments = expression.As<ast::Call>().arguments;
    if (arguments[0]->space != ast::AddressSpace::kWorkgroup) return nullptr;
    b.Evaluate(b.Builtin(Op::kAtomicExchange, arguments[1]->type, arguments));
    return b.Nothing();
  }
};

}  // namespace

void AddAtomicStoreByExchange(transform::Context& context) {
  if (context.Needs(transform::Workaround::kAtomicStoreByExchange)) {
    context.arena.New<AtomicStoreByExchange>(context);
  }
}

}  // namespace umber::writer::spirv
