// SPDX-License-Identifier: Apache-2.0

#include "src/ast/spec_ids.h"

#include <algorithm>
#include <span>

#include "src/ast/reach.h"
#include "src/base/vector.h"

namespace umber::ast {
namespace {

constexpr uint32_t kAxes = 3;

bool IsSettable(const Variable* variable) {
  return variable != nullptr && variable->kind == DeclarationKind::kOverride &&
         (variable->initializer == nullptr || ValueOf(variable->initializer) != nullptr);
}

// The first axis whose size is just this override, or `kAxes`.
uint32_t AxisOf(const Function& kernel, const Variable* override) {
  for (uint32_t axis = 0; axis < kAxes; ++axis) {
    const Expression* size = kernel.workgroup_size[axis];
    if (size != nullptr && VariableOf(size) == override) return axis;
  }
  return kAxes;
}

}  // namespace

List<std::optional<uint32_t>> SpecIdsOf(const Module& module, Arena& arena) {
  using Ids = std::span<std::optional<uint32_t>>;
  const Ids ids = arena.NewArray<std::optional<uint32_t>>(module.declarations.size());
  if (module.overrides.empty()) return ids;
  // The axis that every kernel which reaches the override agrees on.
  const Ids axes = arena.NewArray<std::optional<uint32_t>>(ids.size());
  uint32_t next = kAxes;

  Vector<const Variable*> arrays(arena);
  for (const Function* kernel : module.entry_points) {
    if (kernel->stage != Stage::kCompute) continue;
    arrays.Clear();
    for (const ReachedVariable& reached : ReachOf(*kernel, arena).variables) {
      const Variable* variable = reached.variable;
      if (IsSettable(variable)) {
        const uint32_t axis = AxisOf(*kernel, variable);
        axes[variable->id] = axes[variable->id].value_or(axis) == axis ? axis : kAxes;
      } else if (variable->type->Is(TypeKind::kArray) && variable->type->Has(kOverrideSized)) {
        if (!ids[variable->id]) arrays.Push(variable);
      }
    }
    std::sort(arrays.begin(), arrays.end(),
              [](const Variable* a, const Variable* b) { return a->id < b->id; });
    for (const Variable* array : arrays) {
      const Variable* count = VariableOf(array->type->override_count);
      if (IsSettable(count) && !ids[count->id]) ids[count->id] = next;
      ids[array->id] = next++;
    }
  }

  for (const Variable* override : module.overrides) {
    if (!IsSettable(override) || ids[override->id]) continue;
    const uint32_t axis = axes[override->id].value_or(kAxes);
    ids[override->id] = axis < kAxes ? axis : next++;
  }
  return ids;
}

}  // namespace umber::ast
