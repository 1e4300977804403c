// SPDX-License-Identifier: Apache-2.0
//
// Numbers the entries of a layout in the target's tables of slots, in order of group and binding.

#include <algorithm>
#include <set>

#include "src/pipeline/agreement.h"
#include "src/pipeline/layout.h"

namespace umber::pipeline {
namespace {

constexpr uint32_t kEveryStage = UINT32_MAX;

// WebGPU's default for maxVertexBuffers.
constexpr size_t kUsualVertexBuffers = 8;

// Resources in one table are numbered together.
struct Table {
  enum Kind : uint8_t { kNone, kGroup, kBuffers, kStorage, kTextures, kSamplers, kWritable };

  Kind kind = kNone;
  uint32_t group = 0;
  // Where each stage has a table of its own, how many slots that has.
  uint32_t size_in_stage = UINT32_MAX;

  friend auto operator<=>(const Table&, const Table&) = default;
};

class SlotPlanner {
 public:
  SlotPlanner(Options& options, Findings& findings) : options_(options), findings_(findings) {}

  void Run(Shaders shaders, const PipelineLayout& layout, bool buffers_are_given) {
    const Bindings bindings = IndexBindings(layout, shaders);
    for (const Shader& shader : shaders) ReserveForStage(shader, layout, buffers_are_given);
    for (const BindingArraySize& size : options_.binding_array_sizes)
      array_sizes_[size.resource] = size.count;
    for (const auto& [point, binding] : bindings) {
      const uint32_t size = binding.entry->binding_array_size.value_or(0);
      if (size != 0 && array_sizes_.try_emplace(point, size).second)
        options_.binding_array_sizes.push_back({point, size});
    }
    next_space_ = static_cast<uint32_t>(layout.bind_group_layouts.size());
    TakeChosen(bindings);
    for (const auto& [point, binding] : bindings) {
      if (TableOf(*binding.entry, point.group).kind == Table::kGroup && !chosen_.contains(point)) {
        TakeFixed(point, binding, point);
      }
    }
    for (const auto& [point, binding] : bindings) Assign(point, *binding.entry);
    if (!options_.immediate_binding)
      options_.immediate_binding = Next(TableOf({}, 0, true), kEveryStage);
  }

 private:
  bool IsHlsl() const {
    return options_.target == Target::kHlsl || options_.target == Target::kHlslFxc;
  }

  bool IsDirect3d11() const {
    return options_.target == Target::kHlslFxc && options_.hlsl_shader_model == Version{5, 0};
  }

  // `is_direct` keeps it out of Metal's argument buffers.
  Table TableOf(const BindingLayout& entry, uint32_t group, bool is_direct = false) const {
    using enum BindingLayout::Kind;
    const BindingLayout::Kind kind = entry.kind;
    if (options_.target == Target::kGlsl) {
      // Textures and samplers get their units in pairs.
      if (kind == kStorageTexture) return {Table::kWritable};
      if (!IsBuffer(kind)) return {Table::kNone};
      return {kind == kUniformBuffer ? Table::kBuffers : Table::kStorage};
    }
    if (IsDirect3d11()) {
      if (kind == kUniformBuffer) return {Table::kBuffers, 0, 14};
      if (kind == kStorageBuffer ||
          (kind == kStorageTexture && entry.access != VariableInfo::Access::kRead)) {
        return {Table::kWritable};
      }
    } else if (options_.target != Target::kMsl ||
               (!is_direct && std::ranges::count(options_.argument_buffers, group,
                                                 &ArgumentBuffer::group) != 0)) {
      return {Table::kGroup, group};
    } else if (IsBuffer(kind) || kind == kAccelerationStructure) {
      return {Table::kBuffers, 0, 31};
    }
    return IsSampler(kind) ? Table{Table::kSamplers, 0, 16} : Table{Table::kTextures, 0, 128};
  }

  void ReserveForStage(const Shader& shader, const PipelineLayout& layout, bool buffers_are_given) {
    if (shader.stage() == Stage::kVertex) ReserveVertexBuffers(layout, buffers_are_given);
    if (shader.stage() != Stage::kFragment || !IsDirect3d11()) return;
    // Direct3D 11 numbers writable resources after the render targets.
    uint32_t& first = next_[{Table::kWritable}];
    for (const StageValue& output : shader.outputs) {
      if (output.location) first = std::max(first, output.blend_src.value_or(*output.location) + 1);
    }
  }

  void ReserveVertexBuffers(const PipelineLayout& layout, bool buffers_are_given) {
    const Table table = TableOf({.kind = BindingLayout::Kind::kReadOnlyStorageBuffer}, 0, true);
    // Where there are groups, those that are pulled from get one of their own.
    if (table.kind == Table::kGroup) return;
    for (const VertexBuffer& buffer : options_.vertex_buffers)
      Take(table, buffer.slot, BindingLayout::kVertex);
    if (options_.target != Target::kMsl || !options_.vertex_buffers.empty()) return;
    // Metal fetches from buffers that have indices in the same table. Unless it is known how the
    // host spreads the attributes, there is room for each to have a buffer.
    for (const VertexBuffer& buffer : layout.vertex_buffers) {
      const size_t count =
          buffers_are_given ? 1 : std::min(buffer.attributes.size(), kUsualVertexBuffers);
      for (uint32_t i = 0; i < count; ++i) Take(table, buffer.slot + i, BindingLayout::kVertex);
    }
  }

  void TakeChosen(const Bindings& bindings) {
    for (const BindingMapping& mapping : options_.bindings) {
      chosen_[mapping.source] = mapping.target;
      next_space_ = std::max(next_space_, mapping.target.group + 1);
    }
    for (const ExternalTextureMapping& mapping : options_.external_textures) {
      chosen_[mapping.source] = mapping.plane0;
      whole_externals_.insert(mapping.source);
      Take(SlotTable({.kind = BindingLayout::Kind::kTexture}, mapping.source, mapping.plane1),
           mapping.plane1.binding, kEveryStage);
      Take(SlotTable({}, mapping.source, mapping.parameters), mapping.parameters.binding,
           kEveryStage);
    }
    for (const auto& [source, target] : chosen_) {
      if (const auto found = bindings.find(source); found != bindings.end()) {
        TakeFixed(source, found->second, target);
      }
    }
    if (const std::optional<BindingPoint> slot = options_.immediate_binding) {
      Take(TableOf({}, slot->group, true), slot->binding, kEveryStage);
    }
    if (options_.target != Target::kMsl) return;
    for (const ArgumentBuffer& buffer : options_.argument_buffers) {
      Take(TableOf({}, 0, true), buffer.index, kEveryStage);
    }
  }

  // An argument buffer goes by the group in WGSL, and a set or a space by that in the code.
  Table SlotTable(const BindingLayout& entry, BindingPoint source, BindingPoint target) const {
    return TableOf(entry, options_.target == Target::kMsl ? source.group : target.group);
  }

  // Each stage checks its own slots. Only Vulkan's and GL's are shared with the other.
  void TakeFixed(BindingPoint source, const Binding& binding, BindingPoint target) {
    const Table table = SlotTable(*binding.entry, source, target);
    for (uint32_t i = 0; i < SlotCountOf(source, table); ++i)
      Take(table, target.binding + i, binding.entry->visibility);
    if ((options_.target != Target::kSpirv && options_.target != Target::kGlsl) ||
        table.kind == Table::kNone || IsSampler(binding.entry->kind) ||
        binding.place.module == nullptr) {
      return;
    }
    const auto [owner, is_new] = owners_.try_emplace({table, target.binding}, binding.place);
    if (is_new) return;
    findings_
        .Error(binding.place, "invalid-option", "two resources are put in the slot ({}, {})",
               target.group, target.binding)
        .Note(owner->second, "this is the other");
  }

  void Assign(BindingPoint point, const BindingLayout& entry) {
    const Table table = TableOf(entry, point.group);
    const auto chosen = chosen_.find(point);
    const bool is_chosen = chosen != chosen_.end();
    if (entry.kind != BindingLayout::Kind::kExternalTexture) {
      if (is_chosen || table.kind == Table::kNone) return;
      BindingPoint slot = point;
      if (table.kind != Table::kGroup) {
        slot = Next(table, entry.visibility, SlotCountOf(point, table));
      } else if (entry.binding_array_size && IsHlsl()) {
        // There, an array would run over the registers after it.
        slot = {next_space_++, 0};
      }
      options_.bindings.push_back({point, slot});
    } else if (!whole_externals_.contains(point)) {
      BindingPoint plane0 = is_chosen ? chosen->second : point;
      if (!is_chosen && table.kind != Table::kGroup) plane0 = Next(table, entry.visibility);
      const BindingPoint plane1 = Next(table, entry.visibility);
      options_.external_textures.push_back(
          {point, plane0, plane1, Next(TableOf({}, point.group), entry.visibility)});
    }
  }

  // An array takes a run of a flat table. One too long for any table is the writer's to refuse.
  uint32_t SlotCountOf(BindingPoint point, Table table) const {
    const auto size = array_sizes_.find(point);
    if (size == array_sizes_.end() || table.kind == Table::kGroup) return 1;
    return std::clamp(size->second, 1U, 256U);
  }

  void Take(Table table, uint32_t slot, uint32_t stages) { users_[{table, slot}] |= stages; }

  // The least slot that is free in all stages. If the table is too small for that, it is one that
  // is free in those that need it.
  BindingPoint Next(Table table, uint32_t stages, uint32_t count = 1) {
    uint32_t& next = next_[table];
    while (users_.contains({table, next})) ++next;
    uint32_t slot = next;
    for (uint32_t end = slot; end < slot + count; ++end) {
      if (users_.contains({table, end})) slot = end + 1;
    }
    for (uint32_t i = 0; count == 1 && slot >= table.size_in_stage && i < table.size_in_stage;
         ++i) {
      if ((users_[{table, i}] & stages) == 0) slot = i;
    }
    for (uint32_t i = 0; i < count; ++i) Take(table, slot + i, stages);
    return {table.group, slot};
  }

  Options& options_;
  Findings& findings_;
  std::map<BindingPoint, BindingPoint> chosen_;  // By the caller.
  std::set<BindingPoint> whole_externals_;       // Those whose three slots the caller chose.
  std::map<std::pair<Table, uint32_t>, uint32_t> users_;  // The stages that use each slot.
  std::map<std::pair<Table, uint32_t>, Place> owners_;
  std::map<Table, uint32_t> next_;  // No slot before it is free.
  std::map<BindingPoint, uint32_t> array_sizes_;
  uint32_t next_space_ = 0;  // Past those of the groups.
};

}  // namespace

void PlanSlots(Shaders shaders, const PipelineLayout& layout, bool buffers_are_given,
               Options& options, Findings& findings) {
  SlotPlanner(options, findings).Run(shaders, layout, buffers_are_given);
}

}  // namespace umber::pipeline
