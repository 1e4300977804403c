// SPDX-License-Identifier: Apache-2.0
//
// Keeps an index within its binding array, and names it, so that the element can be repeated.
//
//   textures[i + 1]   =>   let value = min(u32(i + 1), hidden(count of textures) - 1u);
//                          ... textures[value]

#include "src/transform/extensions/binding_arrays.h"

#include <algorithm>

#include "src/base/limits.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class BindingArrays final : public Transform {
 public:
  explicit BindingArrays(Context& shared) : Transform(shared) { Want({Op::kIndex}); }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (!IsBindingElement(&expression)) return nullptr;
    const auto& element = expression.As<ast::Index>();
    const Expression* index = b.Convert(TypeKind::kU32, element.index);
    if (!element.proven_safe && !context.options.disable_robustness) {
      index =
          b.Builtin(Op::kMin, {index, LastOf(RootOf(element.object).As<ast::ModuleVariable>())});
    }
    return b.Index({element.object, b.Once(index)}, kProvenSafe);
  }

 private:
  const Expression* LastOf(const ast::ModuleVariable& array) {
    if (array.type->count != 0) return b.U32(array.type->count - 1);
    const Expression* count =
        context.immediates.Read(HiddenKind::kBindingCount, array.source->binding);
    return b.LastIndex(b.Builtin(Op::kMax, {count, b.U32(1)}));
  }
};

}  // namespace

const Type* SizedBindingArray(Context& context, const ast::ModuleVariable& source) {
  const Type* element = source.type->element;
  if (!context.capabilities.has_buffer_arrays && !element->IsSampler() &&
      !element->Is(TypeKind::kTexture)) {
    context.Refuse(source.span, "binding arrays of buffers or acceleration structures");
  }
  if (source.type->count != 0) return source.type;
  const List<BindingArraySize> sizes = context.options.binding_array_sizes;
  const auto given = std::ranges::find(sizes, source.binding, &BindingArraySize::resource);
  if (given == sizes.end()) {
    if (context.capabilities.has_unsized_arrays) return source.type;
    context.Refuse(source.span, "binding arrays without a size; give one in 'binding_array_sizes'");
  }
  if (given->count == 0 || given->count > limits::kBindingArraySize) {
    context.diagnostics.Error(source.span, "invalid-option",
                              "the size of '{}' must be from 1 to {}", source.name,
                              limits::kBindingArraySize);
  }
  return context.lowered.types.BindingArray(element, std::max(given->count, 1U));
}

void AddBindingArrays(Context& context) {
  if (context.Uses(Extension::kSizedBindingArray)) context.arena.New<BindingArrays>(context);
}

}  // namespace umber::transform
