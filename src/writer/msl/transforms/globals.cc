// SPDX-License-Identifier: Apache-2.0
//
// Metal has no mutable variables at program scope, and gives resources to the entry point alone. So
// the entry point gathers the module's variables in one object, and passes it to the functions that
// need it. A parameter for each variable would grow with functions times variables.
//
//   var<storage> total: u32;        var<storage> total: u32;
//   var<private> step = 1u;         var<private> step: u32;
//
//   fn add() { total += step; }     fn add(g: ref<function, Globals>) { total += step; }
//   fn entry() {               =>   fn entry() {
//                                     var g = intrinsic<Globals>("gather", &total, 1u);
//     add();                          add(&g);
//   }                               }
//
// An operand of `gather` is what the host bound, or the first value of a private variable. Anywhere
// else, the name of a module variable now means its part of `g`, and prints as `g.total_`. To
// rebuild each use as a member would take a second copy of the whole tree.

#include <algorithm>
#include <span>

#include "src/ast/parts.h"
#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;

bool TakesGlobals(const ast::Function& function) {
  return !function.parameters.empty() && function.parameters[0]->type == &kGlobalsType;
}

// Whether it names a global, or calls a function that takes them. These stop at the first sign,
// which in most functions comes early.
bool NeedsGlobals(const Expression* expression) {
  if (const auto* name = expression->If<ast::Identifier>()) {
    return IsGlobal(name->declaration->As<ast::Variable>());
  }
  bool needs =
      expression->op == ast::Op::kCall && TakesGlobals(CalleeOf(expression->As<ast::Call>()));
  ForEachChild(*expression, [&](const Expression* child) { needs = needs || NeedsGlobals(child); });
  return needs;
}

bool NeedsGlobals(const ast::Statement* statement) {
  bool needs = false;
  ForEachPart(*statement, [&](const auto* part) { needs = needs || NeedsGlobals(part); });
  return needs;
}

class Globals final : public transform::Transform {
 public:
  explicit Globals(transform::Context& shared) : Transform(shared), calls_(shared.arena) {
    Want({ast::Op::kCall});
  }

  // A call is built before the body of its callee, so `Finish` completes this copy of it.
  const Expression* RewriteExpression(const Expression& expression) override {
    calls_.Push(context.arena.New<ast::Call>(expression.As<ast::Call>()));
    return calls_.back();
  }

  void Finish() override {
    const Expression* gathered = Gather();
    if (gathered == nullptr) return;
    ast::Function& entry_point = *context.lowered.functions.back();
    const Expression* globals = nullptr;
    entry_point.body = b.Block([&] {
      globals = b.Var("g", &kGlobalsType, gathered);
      b.Splice(entry_point.body->statements);
    });

    // All functions share the one variable as their parameter, so a call need not know its caller.
    // Callees come first, and are settled by the time that their callers ask.
    for (ast::Function* function : context.lowered.functions) {
      if (function == &entry_point || !NeedsGlobals(function->body)) continue;
      function->parameters = Prepend(VariableOf(globals), function->parameters);
    }
    for (ast::Call* call : calls_) {
      if (TakesGlobals(CalleeOf(*call))) call->arguments = Prepend(globals, call->arguments);
    }
  }

 private:
  // Returns null if there are no globals.
  const Expression* Gather() {
    Vector<const Expression*> parts(context.arena, context.lowered.variables.size() + 1);
    for (ast::ModuleVariable* variable : context.lowered.variables) {
      if (variable->dropped || !IsGlobal(*variable)) continue;
      if (variable->initializer != nullptr) {
        parts.Push(std::exchange(variable->initializer, nullptr));
      } else {
        const bool is_private = variable->space == ast::AddressSpace::kPrivate;
        parts.Push(is_private ? b.Zero(variable->type) : b.Name(variable));
      }
    }
    // The immediate block joins the end of the variables only after all transforms have finished.
    if (context.immediates.IsUsed()) parts.Push(context.immediates.Place());
    return parts.empty() ? nullptr : b.Intrinsic("gather", &kGlobalsType, parts.list());
  }

  template <typename T>
  List<T> Prepend(T first, List<T> rest) {
    const std::span<T> all = context.arena.NewArray<T>(1 + rest.size());
    all[0] = first;
    std::ranges::copy(rest, all.begin() + 1);
    return all;
  }

  Vector<ast::Call*> calls_;
};

}  // namespace

void AddGlobals(transform::Context& context) { context.arena.New<Globals>(context); }

}  // namespace umber::writer::msl
