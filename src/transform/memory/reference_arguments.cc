// SPDX-License-Identifier: Apache-2.0
//
// Passes a copy where the target takes only whole variables by reference. Alias analysis has shown
// that the callee cannot tell.
//
//   f(&a[i]);   =>   var copy = a[i];  f(&copy);  a[i] = copy;

#include <algorithm>

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class ReferenceArguments final : public Transform {
 public:
  explicit ReferenceArguments(Context& shared) : Transform(shared) { Want({Op::kCall}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    if (std::none_of(call.arguments.begin(), call.arguments.end(), IsPartial)) return nullptr;

    const std::span<const Expression*> places = context.arena.Copy(call.arguments);
    const std::span<const Expression*> arguments = context.arena.Copy(call.arguments);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!IsPartial(places[i])) continue;
      places[i] = b.Once(places[i]);
      arguments[i] = CopyOf(places[i]);
    }
    const Expression* result = b.Rebuild(call, ast::Expressions(arguments));
    if (call.type == ast::kVoidType) b.Evaluate(std::exchange(result, b.Nothing()));
    result = b.Once(result);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (IsPartial(places[i]) && CanWrite(CalleeOf(call).parameters[i]->access))
        b.Store({places[i], b.Load(arguments[i])});
    }
    return result;
  }

 private:
  static bool IsPartial(const Expression* argument) {
    return argument->IsPlace() && ParentOf(argument) != nullptr;
  }

  // In the place's own address space, as the parameter wants. There is no recursion to clash.
  const Expression* CopyOf(const Expression* place) {
    if (place->space == AddressSpace::kFunction) return b.Var("copy", place->type, b.Load(place));
    const Expression* copy = b.Add(b.NewModuleVariable(
        AddressSpace::kPrivate, ast::Access::kReadWrite, place->type, nullptr, "copy"));
    b.Store({copy, b.Load(place)});
    return copy;
  }
};

}  // namespace

void AddReferenceArguments(Context& context) {
  if (!context.capabilities.passes_partial_places) context.arena.New<ReferenceArguments>(context);
}

}  // namespace umber::transform
