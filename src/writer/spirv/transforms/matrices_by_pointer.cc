// SPDX-License-Identifier: Apache-2.0
//
// Passes a value that holds a matrix by reference to a copy.
//
//   fn f(m: mat4x4f) { ... }   =>   fn f(copy: ref<function, mat4x4f>) { let m = copy; ... }
//   f(a * b);                       var copy = a * b;  f(&copy);

#include <span>

#include "src/transform/transform.h"
#include "src/transform/type_search.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;

class MatricesByPointer final : public transform::Transform {
 public:
  explicit MatricesByPointer(transform::Context& shared)
      : Transform(shared), matrices_(shared.arena, transform::IsMatrix) {
    Want({Op::kCall});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    const std::span<const Expression*> arguments = context.arena.Copy(call.arguments);
    for (const Expression*& argument : arguments) {
      if (!argument->IsPlace() && matrices_.FindsIn(*argument->type))
        argument = b.Var("copy", argument->type, argument);
    }
    return b.Rebuild(call, ast::Expressions(arguments));
  }

  void Finish() override {
    for (ast::Function* function : context.lowered.functions) {
      const std::span<const ast::Variable*> parameters = context.arena.Copy(function->parameters);
      b.set_span(function->span);
      function->body = b.Block([&] {
        for (const ast::Variable*& parameter : parameters) {
          if (parameter->space == ast::AddressSpace::kNone && matrices_.FindsIn(*parameter->type))
            parameter = LoadFromReference(*parameter);
        }
        b.Splice(function->body->statements);
      });
      function->parameters = parameters;
    }
  }

 private:
  // Makes a `let` of the parameter, whose names stay valid. Returns the one that replaces it.
  const ast::Variable* LoadFromReference(const ast::Variable& parameter) {
    ast::Variable* reference =
        b.NewVariable(ast::DeclarationKind::kParameter, parameter.type, nullptr, "copy");
    reference->space = ast::AddressSpace::kFunction;
    reference->access = ast::Access::kRead;
    ast::Variable value = parameter;
    value.kind = ast::DeclarationKind::kLet;
    b.Redeclare(value, b.Load(b.Name(reference)));
    return reference;
  }

  transform::TypeSearch matrices_;
};

}  // namespace

void AddMatricesByPointer(transform::Context& context) {
  if (context.Needs(transform::Workaround::kMatricesByPointer)) {
    context.arena.New<MatricesByPointer>(context);
  }
}

}  // namespace umber::writer::spirv
