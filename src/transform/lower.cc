// SPDX-License-Identifier: Apache-2.0

#include "src/transform/lower.h"

#include <algorithm>

#include "src/transform/clone/cloner.h"
#include "src/transform/entry_point/entry_point.h"
#include "src/transform/order.h"
#include "src/transform/pipeline/overrides.h"
#include "src/transform/pipeline/sizes.h"
#include "src/transform/pipeline/slots.h"
#include "src/transform/pipeline/specializer.h"
#include "src/transform/transform.h"
#include "src/transform/verify.h"

namespace umber::transform {
namespace {

template <typename T, typename IsDropped>
void RemoveIf(Vector<T>& items, IsDropped is_dropped) {
  items.Truncate(
      static_cast<size_t>(std::remove_if(items.begin(), items.end(), is_dropped) - items.begin()));
}

// What the target can do, less what the device is not trusted with.
Capabilities Restrict(Capabilities target, WorkaroundSet workarounds) {
  target.signed_overflow_wraps &= !workarounds.Has(Workaround::kUnsignedArithmetic);
  target.has_three_row_uniforms &= !workarounds.Has(Workaround::kUniformMatrixColumns);
  target.zeroes_workgroup_memory &= !workarounds.Has(Workaround::kVetoNativeWorkgroupInit);
  target.knows_buffer_sizes &= !workarounds.Has(Workaround::kBufferSizesFromHost);
  return target;
}

}  // namespace

Lowered* Lower(const ast::Module& module, const ast::Function& entry_point, const Options& options,
               const Capabilities& capabilities, Order order, Arena& arena,
               Diagnostics& diagnostics, std::string_view stop_after) {
  Lowered& lowered = *arena.New<Lowered>(module, arena);
  lowered.source_entry_point = &entry_point;
  lowered.stage = entry_point.stage;
  lowered.workarounds = WorkaroundSet::Choose(options, diagnostics);
  const Capabilities trusted = Restrict(capabilities, lowered.workarounds);
  Context context(lowered, options, trusted, arena, diagnostics);

  Overrides overrides(module, options.overrides, arena, diagnostics);
  const Specializer* specializer =
      capabilities.spec_constants ? arena.New<Specializer>(context, overrides) : nullptr;
  overrides.RequireValues(context.reach);
  if (specializer == nullptr && !module.overrides.empty())
    overrides.CheckInitializers(context.reach);
  SettlePipelineSizes(context, overrides);
  if (diagnostics.has_errors()) return nullptr;

  // From here on, nothing may count on the default of a specialization constant.
  if (specializer != nullptr) overrides.Forget();

  for (const Step& step : order) {
    step.add(context);
    if (step.name == stop_after) break;
  }
  const ast::Function* inner = Cloner(context, overrides, specializer).CloneEntryPoint();
  if (diagnostics.has_errors()) return nullptr;
  BuildEntryPoint(context, *inner);
  context.chain.Notify(&Transform::Finish);
  context.immediates.Finish();
  if (diagnostics.has_errors()) return nullptr;

  RemoveIf(lowered.variables,
           [](const ast::ModuleVariable* variable) { return variable->dropped; });
  RemoveIf(lowered.resources, [](const Resource& resource) { return resource.variable->dropped; });
  AssignSlots(context);
#ifdef UMBER_VERIFY
  if (stop_after.empty() && !diagnostics.has_errors()) Verify(lowered, capabilities, arena);
#endif
  return &lowered;
}

}  // namespace umber::transform
