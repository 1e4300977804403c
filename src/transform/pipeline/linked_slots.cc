// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/linked_slots.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "src/base/map.h"

namespace umber::transform {
namespace {

using ast::BindingKey;

class LinkedSlotAssigner {
 public:
  explicit LinkedSlotAssigner(Context& context)
      : context_(context), mapped_(context.arena), taken_(context.arena), entries_(context.arena) {}

  void Run() {
    for (const BindingMapping& mapping : context_.options.bindings)
      mapped_[BindingKey(mapping.source)] = mapping.target;
    for (const Resource& resource : context_.lowered.resources) {
      if (resource.slot) {
        resource.variable->binding = *resource.slot;
        if (const auto table = TableOf(*resource.variable)) Take(*table, resource.slot->binding);
      } else if (resource.kind != SlotKind::kImmediates) {
        Add(*resource.variable, resource.source, resource.variable);
      }
    }
    if (context_.lowered.stage != Stage::kCompute) AddWholeModule();

    std::sort(entries_.begin(), entries_.end(),
              [](const Entry& a, const Entry& b) { return a.key() < b.key(); });
    uint32_t binding = 0;
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (i == 0 || entries_[i].key() != entries_[i - 1].key()) binding = Next(entries_[i].table);
      if (entries_[i].variable != nullptr) entries_[i].variable->binding = {0, binding};
    }
    for (const Resource& resource : context_.lowered.resources) {
      if (resource.kind != SlotKind::kImmediates || resource.slot) continue;
      // Each stage lays its block out for itself.
      if (context_.lowered.stage == Stage::kFragment) Next(kUniforms);
      resource.variable->binding = {0, Next(kUniforms)};
    }
  }

 private:
  enum Table : uint8_t { kUniforms, kStorage, kImages };
  struct Entry {
    Table table;
    BindingPoint source;
    ast::ModuleVariable* variable;  // Null if it only holds a place.

    std::pair<Table, BindingPoint> key() const { return {table, source}; }
  };

  // An external texture stands for its parameters.
  static std::optional<Table> TableOf(const ast::Variable& variable) {
    if (variable.space == AddressSpace::kStorage) return kStorage;
    if (variable.space == AddressSpace::kUniform || variable.space == AddressSpace::kImmediate)
      return kUniforms;
    if (variable.type->texture == ast::TextureKind::kExternal) return kUniforms;
    if (variable.type->texture == ast::TextureKind::kStorage) return kImages;
    return std::nullopt;
  }

  void AddWholeModule() {
    for (const ast::Declaration* declaration : context_.lowered.source.declarations) {
      if (declaration->kind != ast::DeclarationKind::kVar || declaration->attributes.empty())
        continue;
      const auto& variable = declaration->As<ast::ModuleVariable>();
      Add(variable, variable.binding, nullptr);
    }
    const Options& options = context_.options;
    for (const ExternalTextureMapping& mapping : options.external_textures)
      Take(kUniforms, mapping.parameters.binding);
    if (options.immediate_binding) Take(kUniforms, options.immediate_binding->binding);
    for (const VertexBuffer& buffer : options.vertex_buffers) Take(kStorage, buffer.slot);
  }

  void Add(const ast::Variable& variable, BindingPoint source, ast::ModuleVariable* lowered) {
    const std::optional<Table> table = TableOf(variable);
    if (!table) return;
    const bool external =
        variable.generated || variable.type->texture == ast::TextureKind::kExternal;
    if (const BindingPoint* target = external ? nullptr : mapped_.Find(BindingKey(source))) {
      Take(*table, target->binding);
      if (lowered != nullptr) lowered->binding = *target;
    } else {
      entries_.Push({*table, source, lowered});
    }
  }

  void Take(Table table, uint32_t binding) { taken_[BindingKey({table, binding})] = true; }

  uint32_t Next(Table table) {
    while (taken_.Find(BindingKey({table, next_[table]})) != nullptr) ++next_[table];
    return next_[table]++;
  }

  Context& context_;
  Map<uint64_t, BindingPoint> mapped_;
  Map<uint64_t, bool> taken_;
  Vector<Entry> entries_;
  uint32_t next_[kImages + 1] = {};
};

}  // namespace

void AssignLinkedSlots(Context& context) { LinkedSlotAssigner(context).Run(); }

}  // namespace umber::transform
