// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/slots.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "src/base/map.h"
#include "src/transform/pipeline/linked_slots.h"
#include "src/transform/pipeline/slot_classes.h"
#include "src/transform/slot_kinds.h"

namespace umber::transform {
namespace {

using ast::BindingKey;

class SlotAssigner {
 public:
  explicit SlotAssigner(Context& context)
      : context_(context),
        flat_(context.capabilities.slots != SlotModel::kGroups),
        taken_(context.arena),
        array_spaces_(context.arena) {}

  void Run() {
    Map<uint64_t, BindingPoint> mapped(context_.arena);
    for (const BindingMapping& mapping : context_.options.bindings)
      mapped[BindingKey(mapping.source)] = mapping.target;

    for (Resource& resource : context_.lowered.resources) {
      if (!resource.slot && OwnsBindingPoint(resource.kind)) {
        if (const BindingPoint* target = mapped.Find(BindingKey(resource.source))) {
          resource.slot = *target;
        } else if (!flat_ && SpansSlots(resource)) {
          resource.slot = {SpaceOf(*resource.variable->source), 0};
        } else if (!flat_ || resource.holder != nullptr) {
          resource.slot = resource.source;
        }
      }
      if (resource.slot) resource.variable->binding = *resource.slot;
    }
    const Resource* previous = nullptr;
    BindingPoint slot;
    for (const Resource& resource : context_.lowered.resources) {
      if (resource.slot) continue;
      // A stand-in lies beside what it stands for, if this stage has that.
      if (previous == nullptr || previous->source != resource.source ||
          previous->kind != resource.kind) {
        slot = NextFree(resource);
      }
      resource.variable->binding = slot;
      previous = &resource;
    }
  }

 private:
  bool SpansSlots(const Resource& resource) const {
    return context_.capabilities.arrays_span_bindings &&
           resource.variable->type->Is(TypeKind::kBindingArray);
  }

  // Where such an array would run over the bindings after it, it gets a group of its own, past all
  // of the module's. They go in the order of declaration, so that the stages of a pipeline agree.
  uint32_t SpaceOf(const ast::ModuleVariable& array) {
    if (array_spaces_.size() == 0) {
      uint32_t last = 0;
      const auto for_each_variable = [&](auto visit) {
        for (const ast::Declaration* declaration : context_.lowered.source.declarations) {
          if (declaration->kind == ast::DeclarationKind::kVar)
            visit(declaration->As<ast::ModuleVariable>());
        }
      };
      for_each_variable([&](const auto& each) { last = std::max(last, each.binding.group); });
      for (const BindingMapping& mapping : context_.options.bindings)
        last = std::max(last, mapping.target.group);
      for_each_variable([&](const auto& each) {
        if (each.type->Is(TypeKind::kBindingArray)) array_spaces_[&each] = ++last;
      });
    }
    return array_spaces_[&array];
  }

  uint64_t KeyOf(const Resource& resource, BindingPoint slot) const {
    if (resource.holder != nullptr) return ~BindingKey({resource.holder->index, slot.binding});
    return BindingKey(
        {flat_ ? static_cast<uint32_t>(ClassOf(resource, context_.capabilities.slots)) : slot.group,
         slot.binding});
  }

  // In a model with groups, extra slots keep clear of the whole module's binding points and of all
  // that the caller chose, so that the stages of a pipeline can share one layout.
  void NoteTaken() {
    for (const Resource& resource : context_.lowered.resources) {
      for (uint32_t i = 0; resource.slot && i < CountOf(resource); ++i)
        taken_[KeyOf(resource, {resource.slot->group, resource.slot->binding + i})] = true;
      if (resource.holder != nullptr) {
        taken_[BindingKey({static_cast<uint32_t>(SlotClass::kBuffer), resource.holder->index})] =
            true;
      }
    }
    if (context_.capabilities.slots == SlotModel::kRegisters) SkipRenderTargets();
    if (flat_) return;
    for (const ast::Declaration* declaration : context_.lowered.source.declarations) {
      if (declaration->kind != ast::DeclarationKind::kVar) continue;
      const auto& variable = declaration->As<ast::ModuleVariable>();
      if (!variable.attributes.empty()) Take(variable.binding);
    }
    const Options& options = context_.options;
    for (const BindingMapping& mapping : options.bindings) Take(mapping.target);
    for (const ExternalTextureMapping& mapping : options.external_textures) {
      for (const BindingPoint slot : {mapping.plane0, mapping.plane1, mapping.parameters})
        Take(slot);
    }
    if (options.immediate_binding) Take(*options.immediate_binding);
  }

  // No flat table is this long, so the writer refuses what is cut short here.
  uint32_t CountOf(const Resource& resource) const {
    constexpr uint32_t kLongest = 256;
    return flat_ ? std::min(SlotCountOf(*resource.variable), kLongest) : 1;
  }

  void Take(BindingPoint slot) { taken_[BindingKey(slot)] = true; }

  // Direct3D 11 numbers writable resources after the render targets.
  void SkipRenderTargets() {
    if (context_.lowered.stage != Stage::kFragment) return;
    uint32_t& first = next_[static_cast<size_t>(SlotClass::kWritable)];
    for (const ast::Variable* variable : context_.lowered.variables) {
      if (variable->space != AddressSpace::kOutput || !variable->io->location) continue;
      first = std::max(first, variable->io->blend_src.value_or(*variable->io->location) + 1);
    }
  }

  // Whether the slot was free. A flat table is searched once, in order, so needs no note of it.
  bool Claim(uint64_t key) {
    return flat_ ? taken_.Find(key) == nullptr : !std::exchange(taken_[key], true);
  }

  BindingPoint NextFree(const Resource& resource) {
    if (!std::exchange(noted_, true)) NoteTaken();
    uint32_t& next =
        next_[flat_ ? static_cast<size_t>(ClassOf(resource, context_.capabilities.slots)) : 0];
    const uint32_t group = !flat_ && HasBindingPoint(resource.kind) ? resource.source.group : 0;
    if (std::exchange(group_, group) != group) next = 0;
    const uint32_t count = CountOf(resource);
    for (uint32_t free = 0; free < count; ++next)
      free = Claim(KeyOf(resource, {group, next})) ? free + 1 : 0;
    return {group, next - count};
  }

  Context& context_;
  bool flat_;
  bool noted_ = false;
  Map<uint64_t, bool> taken_;
  Map<const void*, uint32_t> array_spaces_;
  uint32_t group_ = 0;
  uint32_t next_[static_cast<size_t>(SlotClass::kCount)] = {};
};

// Holds the two extra slots of each of the module's external textures, which the other stage may
// use. The stand-ins' variable is a dropped one.
void AddStandIns(Context& context) {
  for (const ast::Declaration* declaration : context.lowered.source.declarations) {
    if (declaration->kind != ast::DeclarationKind::kVar) continue;
    const auto& variable = declaration->As<ast::ModuleVariable>();
    if (variable.type->texture != ast::TextureKind::kExternal ||
        std::ranges::count(context.options.external_textures, variable.binding,
                           &ExternalTextureMapping::source) != 0) {
      continue;
    }
    auto* nothing = context.arena.New<ast::ModuleVariable>();
    Context::Drop(*nothing);
    for (const SlotKind kind : {SlotKind::kExternalPlane1, SlotKind::kExternalParameters})
      context.lowered.resources.Push({nothing, kind, variable.binding});
  }
}

// The default slots never clash with each other.
bool CallerChoseSlots(const Options& options) {
  return !options.bindings.empty() || !options.external_textures.empty() ||
         !options.combined_samplers.empty() || !options.vertex_buffers.empty() ||
         options.immediate_binding;
}

}  // namespace

void AssignSlots(Context& context) {
  Vector<Resource>& resources = context.lowered.resources;
  const size_t count = resources.size();
  if (context.capabilities.slots == SlotModel::kGroups && context.lowered.stage != Stage::kCompute)
    AddStandIns(context);
  std::sort(resources.begin(), resources.end(), [](const Resource& a, const Resource& b) {
    const auto key = [](const Resource& r) {
      return std::tuple(!HasBindingPoint(r.kind), BindingKey(r.source), r.kind, r.variable->id);
    };
    return key(a) < key(b);
  });
  if (context.capabilities.slots == SlotModel::kLinked) {
    AssignLinkedSlots(context);
  } else {
    SlotAssigner(context).Run();
  }
  if (resources.size() != count) {
    size_t kept = 0;
    for (const Resource& resource : resources) {
      if (!resource.variable->dropped) resources[kept++] = resource;
    }
    resources.Truncate(kept);
  }
  if (CallerChoseSlots(context.options)) CheckSlotsDiffer(context);
}

}  // namespace umber::transform
