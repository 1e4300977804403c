// SPDX-License-Identifier: Apache-2.0
#include "src/host/workgroup_sizes.h"

#include <algorithm>

#include "src/api/program_data.h"
#include "src/base/limits.h"
#include "src/transform/pipeline/overrides.h"

namespace umber::host {
namespace {

void SettleSize(const ast::Function& entry_point, transform::Overrides& overrides, Kernel& kernel) {
  std::array<uint32_t, 3> size = {1, 1, 1};
  int64_t invocations = 1;
  for (size_t axis = 0; axis < size.size(); ++axis) {
    if (entry_point.workgroup_size[axis] == nullptr) break;
    const ast::Value* value = overrides.Evaluate(entry_point.workgroup_size[axis]);
    if (value == nullptr) return;
    invocations *= value->lanes[0].AsInt();
    if (invocations <= 0 || invocations > limits::kWorkgroupInvocations) return;
    size[axis] = static_cast<uint32_t>(value->lanes[0].AsInt());
  }
  kernel.workgroup_size = size;
}

}  // namespace

void SettleSizes(HostModule& module) {
  const Options& options = module.options.options;
  // A specialization constant has a default of 1, if no other.
  const bool specializes = options.spec_constants &&
                           (options.target == Target::kSpirv || options.target == Target::kWgsl);
  const ast::Module& source = ProgramAccess::ModuleOf(module.program);
  Arena arena(options.memory_budget);
  Diagnostics ignored;
  module.errors = Collect(arena, source.sources, [&](Diagnostics&) {
    transform::Overrides overrides(source, options.overrides, arena, ignored);
    for (const ast::ModuleVariable* override : source.overrides) {
      if (!specializes || override->initializer != nullptr || overrides.Known(override)) continue;
      const ast::Lane one = override->type->IsFloat() ? ast::Lane::Float(1) : ast::Lane::Int(1);
      overrides.Assume(*override, ast::Splat(arena, override->type, one));
    }
    const auto has_value = [&](uint32_t index) {
      const ast::ModuleVariable* override = source.overrides[index];
      return override->initializer != nullptr || overrides.Known(override) != nullptr;
    };
    for (Kernel& kernel : module.kernels) {
      if (!kernel.unsettled() || !std::ranges::all_of(kernel.info->overrides, has_value)) continue;
      SettleSize(*source.entry_points[module.IndexOf(*kernel.info)], overrides, kernel);
    }
  });
}

}  // namespace umber::host
