// SPDX-License-Identifier: Apache-2.0
//
// Reports the operations that shader model 5 lacks, while they still are what the author wrote.

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Op;

class FxcRefusals final : public transform::Transform {
 public:
  explicit FxcRefusals(transform::Context& shared) : Transform(shared) {
    WantRange(Op::kSubgroupAdd, Op::kQuadSwapY);
    Want({Op::kAtomicStoreMin, Op::kAtomicStoreMax, Op::kInput});
  }

  const ast::Expression* RewriteExpression(const ast::Expression& expression) override {
    if (const auto* input = expression.If<ast::Input>()) {
      const ast::BuiltinValue builtin = input->io->builtin;
      if (builtin >= ast::BuiltinValue::kSubgroupInvocationId &&
          builtin <= ast::BuiltinValue::kNumSubgroups) {
        Refuse(input->io->span, ast::NameOf(ast::kBuiltinValueNames, builtin));
      }
    } else {
      Refuse(expression.span, builtin::NameOf(expression.op));
    }
    return nullptr;
  }

 private:
  void Refuse(Span span, std::string_view name) {
    context.diagnostics.Error(span, "unsupported", "FXC has no '{}'; it needs DXC", name);
  }
};

}  // namespace

void AddFxcRefusals(transform::Context& context) {
  const ExtensionSet enabled = context.lowered.source.enabled;
  if (enabled.Has(Extension::kSubgroups) || enabled.Has(Extension::kAtomicVec2uMinMax)) {
    context.arena.New<FxcRefusals>(context);
  }
}

}  // namespace umber::writer::hlsl
