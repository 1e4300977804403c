// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/spec_ids.h"

#include <algorithm>
#include <span>
#include <utility>

#include "src/base/vector.h"

namespace umber::transform {
namespace {

constexpr uint32_t kAxes = 3;

bool IsSettable(const ast::Variable* variable) {
  return variable != nullptr && variable->kind == ast::DeclarationKind::kOverride &&
         (variable->initializer == nullptr || ValueOf(variable->initializer) != nullptr);
}

// What the kernels that reach a declaration have in common.
struct Kernels {
  const ast::Function* first = nullptr;  // In source order. Null if there is none.
  // What is by itself the size of this axis, and of no earlier one, in all of them.
  const ast::Variable* sizes[kAxes] = {};

  static Kernels Of(const ast::Function& kernel) {
    Kernels only = {&kernel};
    for (uint32_t axis = 0; axis < kAxes && kernel.workgroup_size[axis] != nullptr; ++axis) {
      const ast::Variable* size = VariableOf(kernel.workgroup_size[axis]);
      if (only.AxisOf(size) == kAxes) only.sizes[axis] = size;
    }
    return only;
  }

  // `kAxes` if it is the size of none.
  uint32_t AxisOf(const ast::Variable* size) const {
    return static_cast<uint32_t>(std::find(sizes, sizes + kAxes, size) - sizes);
  }

  void Add(const Kernels& others) {
    if (first == nullptr) *this = others;
    if (others.first->id < first->id) first = others.first;
    for (uint32_t axis = 0; axis < kAxes; ++axis) {
      if (sizes[axis] != others.sizes[axis]) sizes[axis] = nullptr;
    }
  }
};

// By `Declaration::id`. One pass from users to what they use serves all kernels.
List<Kernels> KernelsOf(const ast::Module& module, Arena& arena) {
  const std::span<Kernels> kernels = arena.NewArray<Kernels>(module.declarations.size());
  for (const ast::Function* entry_point : module.entry_points) {
    if (entry_point->stage == Stage::kCompute) kernels[entry_point->id] = Kernels::Of(*entry_point);
  }
  for (size_t order = module.ordered.size(); order > 0; --order) {
    const ast::Declaration& user = *module.ordered[order - 1];
    const Kernels& reaching = kernels[user.id];
    if (reaching.first == nullptr) continue;
    const ast::Summary summary = user.IsVariable()
                                     ? ast::Summary{user.As<ast::ModuleVariable>().uses}
                                     : user.As<ast::Function>().summary;
    for (const ast::Use& use : summary.uses) kernels[use.variable->id].Add(reaching);
    for (const ast::CallSite& call : summary.calls) kernels[call.callee->id].Add(reaching);
  }
  return kernels;
}

}  // namespace

List<std::optional<uint32_t>> SpecIdsOf(const ast::Module& module, Arena& arena) {
  const auto ids = arena.NewArray<std::optional<uint32_t>>(module.declarations.size());
  if (module.overrides.empty()) return ids;
  const List<Kernels> kernels = KernelsOf(module, arena);

  Vector<const ast::Variable*> arrays(arena);
  for (const ast::Declaration* declaration : module.declarations) {
    if (declaration->kind != ast::DeclarationKind::kVar ||
        kernels[declaration->id].first == nullptr)
      continue;
    const ast::Variable& variable = declaration->As<ast::Variable>();
    if (variable.type->Is(ast::TypeKind::kArray) && variable.type->Has(ast::kOverrideSized))
      arrays.Push(&variable);
  }
  std::sort(arrays.begin(), arrays.end(), [&](const ast::Variable* a, const ast::Variable* b) {
    return std::pair(kernels[a->id].first->id, a->id) < std::pair(kernels[b->id].first->id, b->id);
  });

  uint32_t next = kAxes;
  for (const ast::Variable* array : arrays) {
    const ast::Variable* count = VariableOf(array->type->override_count);
    if (IsSettable(count) && !ids[count->id]) ids[count->id] = next;
    ids[array->id] = next++;
  }
  for (const ast::Variable* override : module.overrides) {
    if (!IsSettable(override) || ids[override->id]) continue;
    const uint32_t axis = kernels[override->id].AxisOf(override);
    ids[override->id] = axis < kAxes ? axis : next++;
  }
  return ids;
}

}  // namespace umber::transform
