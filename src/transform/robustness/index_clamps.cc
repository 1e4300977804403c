// SPDX-License-Identifier: Apache-2.0
//
// Keeps every index within its vector, matrix or array.
//
//   a[i]   r[i]   =>   a[min(u32(i), 7u)]   r[min(u32(i), arrayLength(&r) - 1u)]

#include "src/transform/robustness/index_clamps.h"

#include <algorithm>

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

class IndexClamps final : public Transform {
 public:
  explicit IndexClamps(Context& shared) : Transform(shared) {
    Want({Op::kIndex});
    Skip({Common::kProvenIndex});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& access = expression.As<ast::Index>();
    if (access.proven_safe) return nullptr;
    const Expression* object = access.object;
    const Expression* last = nullptr;
    if (object->type->count != 0) {
      last = b.U32(object->type->count - 1);
    } else if (const Expression* count = object->type->override_count) {
      last = b.LastIndex(b.Convert(TypeKind::kU32, count));
    } else if (IsGuardedByDevice(context.options, object)) {
      return nullptr;
    } else {
      object = b.Once(object);
      last = b.LastIndex(context.lengths.Of(object));
    }
    return b.Index({object, b.Builtin(Op::kMin, {b.Convert(TypeKind::kU32, access.index), last})},
                   kProvenSafe);
  }
};

}  // namespace

bool IsGuardedByDevice(const Options& options, const Expression* array) {
  const auto& buffer = RootOf(array).As<ast::ModuleVariable>();
  const List<BindingPoint> guarded = options.robust_bindings;
  return buffer.space == AddressSpace::kStorage &&
         (options.disable_buffer_robustness ||
          std::find(guarded.begin(), guarded.end(), buffer.source->binding) != guarded.end());
}

void AddIndexClamps(Context& context) {
  if (!context.options.disable_robustness) context.arena.New<IndexClamps>(context);
}

}  // namespace umber::transform
