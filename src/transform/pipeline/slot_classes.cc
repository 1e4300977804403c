// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/slot_classes.h"

#include <algorithm>
#include <tuple>

#include "src/transform/slot_kinds.h"

namespace umber::transform {
namespace {

// A number for the table that the resource takes a slot of, if it takes one at all.
std::optional<uint32_t> SlotTableOf(const Resource& resource, const Context& context) {
  const bool immediates = resource.kind == SlotKind::kImmediates;
  const ast::Variable& variable = *resource.variable;
  switch (context.capabilities.language) {
    case builtin::Language::kMsl:
      // An argument buffer has one series of ids for all that it holds.
      return static_cast<uint32_t>(
          resource.holder != nullptr ? SlotClass::kCount : ClassOf(resource, SlotModel::kFlat));
    case builtin::Language::kHlsl:
      return static_cast<uint32_t>(ClassOf(resource, SlotModel::kRegisters));
    case builtin::Language::kGlsl:
      if (immediates && context.options.glsl_plain_uniforms) return std::nullopt;
      // Uniform buffers, storage buffers, texture units and images.
      if (!variable.type->IsHandle()) return variable.space == AddressSpace::kStorage ? 1 : 0;
      return variable.type->texture == ast::TextureKind::kStorage ? 3 : 2;
    default: return immediates ? std::nullopt : std::optional(0U);  // Those are push constants.
  }
}

// Vulkan can bind a texture and a sampler as one descriptor, and GL can load from a texture through
// a unit that also samples it.
bool MayShareSlot(const Resource& a, const Resource& b, builtin::Language language) {
  if (language == builtin::Language::kGlsl) {
    return a.kind == b.kind && a.source == b.source &&
           a.sampler.has_value() != b.sampler.has_value();
  }
  return language == builtin::Language::kSpirv &&
         ((a.kind == SlotKind::kTexture && b.kind == SlotKind::kSampler) ||
          (a.kind == SlotKind::kSampler && b.kind == SlotKind::kTexture));
}

}  // namespace

[[gnu::cold]] void CheckSlotsDiffer(Context& context) {
  struct Claim {
    uint32_t table;
    BindingPoint slot;
    const Resource* resource;
  };
  Vector<Claim> claims(context.arena);
  for (const Resource& resource : context.lowered.resources) {
    BindingPoint slot = resource.variable->binding;
    if (context.capabilities.slots != SlotModel::kGroups) {
      slot.group = resource.holder != nullptr ? resource.holder->group : 0;
    }
    if (const auto table = SlotTableOf(resource, context)) claims.Push({*table, slot, &resource});
  }
  std::ranges::sort(claims, {},
                    [](const Claim& c) { return std::tuple(c.table, c.slot, c.resource); });
  size_t first = 0;  // Of the claims to this slot.
  for (size_t i = 1; i < claims.size(); ++i) {
    if (claims[i].table != claims[first].table || claims[i].slot != claims[first].slot) first = i;
    const Resource& earlier = *claims[first].resource;
    const Resource& later = *claims[i].resource;
    if (i == first ||
        (i == first + 1 && MayShareSlot(earlier, later, context.capabilities.language)))
      continue;
    const auto place = [](const Resource& r) {
      return HasBindingPoint(r.kind) ? r.variable->span : kNowhere;
    };
    context.diagnostics
        .Error(place(later), "invalid-option",
               "two resources are put in the slot ({}, {}): '{}' and '{}'", claims[i].slot.group,
               claims[i].slot.binding, earlier.variable->name, later.variable->name)
        .Note(place(earlier), "'{}' is the other", earlier.variable->name);
  }
}

}  // namespace umber::transform
