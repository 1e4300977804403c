// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/sizes.h"

#include <bit>

#include "src/base/limits.h"

namespace umber::transform {
namespace {

// The value of a size, or 0 after an error.
uint32_t PositiveSize(Context& context, Overrides& overrides, const Expression* size,
                      std::string_view what) {
  const ast::Value* value = overrides.EvaluateShared(size);
  if (value == nullptr) return 0;
  const int64_t number = value->lanes[0].AsInt();
  if (number > 0) return static_cast<uint32_t>(number);
  context.diagnostics.Error(size->span, "override-size",
                            "{} must be greater than 0, and the overrides make it {}", what,
                            number);
  return 0;
}

void SettleSubgroupSize(Context& context, Overrides& overrides, const Expression* written) {
  const uint32_t size = PositiveSize(context, overrides, written, "the subgroup size");
  const uint32_t width = context.lowered.workgroup_size[0];
  if (size == 0) return;
  if (!std::has_single_bit(size)) {
    context.diagnostics.Error(
        written->span, "override-size",
        "the subgroup size must be a power of two, and the overrides make it {}", size);
  } else if (width % size != 0) {
    context.diagnostics.Error(
        written->span, "subgroup-size-multiple",
        "the workgroup's x size, {}, is not a multiple of the subgroup size, {}", width, size);
  }
  context.lowered.subgroup_size = size;
}

}  // namespace

const Type* SizedType(Context& context, Overrides& overrides, const ast::ModuleVariable& variable) {
  const Type* type = variable.type;
  if (type->override_count == nullptr) return type;
  const Span span = type->override_count->span;
  const bool is_array = type->Is(TypeKind::kArray);
  const uint32_t count = PositiveSize(context, overrides, type->override_count,
                                      is_array ? "an array's element count" : "a buffer's size");
  const Type* sized = is_array ? context.lowered.types.Array(type->element, count)
                               : context.lowered.types.Buffer(count);

  const uint32_t multiple = context.lowered.source.enabled.Has(Extension::kF16) ? 2 : 4;
  if (!is_array && count % multiple != 0) {
    context.diagnostics.Error(
        span, "override-size",
        "a buffer's size must be a multiple of {}, and the overrides make it {}", multiple, count);
  } else if (sized->size > limits::kTypeBytes) {
    context.diagnostics.Error(span, "override-size",
                              "the overrides make '{}' {} bytes, and the limit is {}",
                              variable.name, sized->size, limits::kTypeBytes);
  }
  return sized;
}

void SettlePipelineSizes(Context& context, Overrides& overrides) {
  Lowered& lowered = context.lowered;
  const ast::Function& entry_point = *lowered.source_entry_point;
  if (entry_point.stage != Stage::kCompute) return;

  uint64_t invocations = 1;
  for (size_t i = 0; i < lowered.workgroup_size.size(); ++i) {
    const Expression* size = entry_point.workgroup_size[i];
    lowered.workgroup_size[i] =
        size != nullptr ? PositiveSize(context, overrides, size, "a workgroup size") : 1;
    invocations *= lowered.workgroup_size[i];
    if (invocations > limits::kWorkgroupInvocations) {
      context.diagnostics.Error(size->span, "workgroup-size-limit",
                                "the workgroup has more than {} invocations",
                                limits::kWorkgroupInvocations);
      return;
    }
  }
  if (entry_point.subgroup_size != nullptr)
    SettleSubgroupSize(context, overrides, entry_point.subgroup_size);

  for (const ast::ReachedVariable& reached : context.reach.variables) {
    if (reached.variable->space != AddressSpace::kWorkgroup) continue;
    const Type* type = SizedType(context, overrides, *reached.variable);
    lowered.workgroup_memory_size += ast::RoundUp(16, type->size);
    // Metal has them all in one structure, where `long4` may need padding before it and at the end.
    if (type->Has(ast::kHas64Bits) && type->align > 16 && context.options.target == Target::kMsl)
      lowered.workgroup_memory_size += 32;
  }
}

}  // namespace umber::transform
