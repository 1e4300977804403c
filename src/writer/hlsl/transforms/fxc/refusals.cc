// SPDX-License-Identifier: Apache-2.0
//
// Reports the operations that shader model 5 lacks, while they still are what the author wrote.
//
//   subgroupAdd(x)   =>   error: FXC has no 'subgroupAdd'; it needs DXC

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Op;

bool NeedsSubgroups(ast::BuiltinValue builtin) {
  using enum ast::BuiltinValue;
  return builtin == kSubgroupInvocationId || builtin == kSubgroupSize || builtin == kSubgroupId ||
         builtin == kNumSubgroups;
}

class FxcRefusals final : public transform::Transform {
 public:
  explicit FxcRefusals(transform::Context& shared) : Transform(shared) {
    WantAll(transform::kSubgroupOps);
    Want({Op::kAtomicStoreMin, Op::kAtomicStoreMax, Op::kInput});
  }

  const ast::Expression* RewriteExpression(const ast::Expression& expression) override {
    if (const auto* input = expression.If<ast::Input>()) {
      const ast::BuiltinValue builtin = input->io->builtin;
      if (NeedsSubgroups(builtin)) {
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
