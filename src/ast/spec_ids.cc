// SPDX-License-Identifier: Apache-2.0

#include "src/ast/spec_ids.h"

#include <algorithm>
#include <span>
#include <utility>

#include "src/base/vector.h"

namespace umber::ast {
namespace {

constexpr uint32_t kAxes = 3;

bool IsSettable(const Variable* variable) {
  return variable != nullptr && variable->kind == DeclarationKind::kOverride &&
         (variable->initializer == nullptr || ValueOf(variable->initializer) != nullptr);
}

// What the kernels that reach a declaration have in common.
struct Kernels {
  const Function* first = nullptr;  // In source order. Null if there is none.
  // What is by itself the size of this axis, and of no earlier one, in all of them.
  const Variable* sizes[kAxes] = {};

  static Kernels Of(const Function& kernel) {
    Kernels only = {&kernel};
    for (uint32_t axis = 0; axis < kAxes && kernel.workgroup_size[axis] != nullptr; ++axis) {
      const Variable* size = VariableOf(kernel.workgroup_size[axis]);
      if (only.AxisOf(size) == kAxes) only.sizes[axis] = size;
    }
    return only;
  }

  // `kAxes` if it is the size of none.
  uint32_t AxisOf(const Variable* size) const {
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
List<Kernels> KernelsOf(const Module& module, Arena& arena) {
  const std::span<Kernels> kernels = arena.NewArray<Kernels>(module.declarations.size());
  for (const Function* entry_point : module.entry_points) {
    if (entry_point->stage == Stage::kCompute) kernels[entry_point->id] = Kernels::Of(*entry_point);
  }
  for (size_t order = module.ordered.size(); order > 0; --order) {
    const Declaration& user = *module.ordered[order - 1];
    const Kernels& reaching = kernels[user.id];
    if (reaching.first == nullptr) continue;
    const Summary summary =
        user.IsVariable() ? Summary{user.As<ModuleVariable>().uses} : user.As<Function>().summary;
    for (const Use& use : summary.uses) kernels[use.variable->id].Add(reaching);
    for (const CallSite& call : summary.calls) kernels[call.callee->id].Add(reaching);
  }
  return kernels;
}

}  // namespace

List<std::optional<uint32_t>> SpecIdsOf(const Module& module, Arena& arena) {
  const auto ids = arena.NewArray<std::optional<uint32_t>>(module.declarations.size());
  if (module.overrides.empty()) return ids;
  const List<Kernels> kernels = KernelsOf(module, arena);

  Vector<const Variable*> arrays(arena);
  for (const Declaration* declaration : module.declarations) {
    if (declaration->kind != DeclarationKind::kVar || kernels[declaration->id].first == nullptr)
      continue;
    const Variable& variable = declaration->As<Variable>();
    if (variable.type->Is(TypeKind::kArray) && variable.type->Has(kOverrideSized))
      arrays.Push(&variable);
  }
  std::sort(arrays.begin(), arrays.end(), [&](const Variable* a, const Variable* b) {
    return std::pair(kernels[a->id].first->id, a->id) < std::pair(kernels[b->id].first->id, b->id);
  });

  uint32_t next = kAxes;
  for (const Variable* array : arrays) {
    const Variable* count = VariableOf(array->type->override_count);
    if (IsSettable(count) && !ids[count->id]) ids[count->id] = next;
    ids[array->id] = next++;
  }
  for (const Variable* override : module.overrides) {
    if (!IsSettable(override) || ids[override->id]) continue;
    const uint32_t axis = kernels[override->id].AxisOf(override);
    ids[override->id] = axis < kAxes ? axis : next++;
  }
  return ids;
}

}  // namespace umber::ast
