// SPDX-License-Identifier: Apache-2.0
//
// The layout that WebGPU makes for `layout: "auto"`, with one difference: a sampler is
// non-filtering if it is used with a texture that cannot be filtered. WebGPU would make it
// filtering, and then refuse the pipeline.

#include <algorithm>
#include <set>
#include <utility>

#include "src/pipeline/layout.h"
#include "src/schema/layout_names.h"

namespace umber::pipeline {
namespace {

using EntryKind = BindingLayout::Kind;

BindingLayout::SampleType SampleTypeFor(const ShaderResource& texture) {
  using enum BindingLayout::SampleType;
  switch (texture.sample_type) {
    case VariableInfo::SampleType::kSint: return kSint;
    case VariableInfo::SampleType::kUint: return kUint;
    case VariableInfo::SampleType::kDepth: return kDepth;
    default: return kUnfilterableFloat;
  }
}

// Makes `entry` serve `other` too. Returns false if no entry can serve both.
bool Merge(BindingLayout& entry, BindingLayout other) {
  entry.visibility |= other.visibility;
  entry.min_binding_size = std::max(entry.min_binding_size, other.min_binding_size);
  other.visibility = entry.visibility;
  other.min_binding_size = entry.min_binding_size;
  using enum VariableInfo::Access;
  if (std::min(entry.access, other.access) == kWrite &&
      std::max(entry.access, other.access) == kReadWrite) {
    entry.access = other.access = kReadWrite;
  }
  return entry == other;
}

class DefaultLayoutMaker {
 public:
  DefaultLayoutMaker(Shaders shaders, Findings& findings)
      : shaders_(shaders), findings_(findings) {}

  PipelineLayout Run(const LayoutOptions& options) {
    PipelineLayout layout;
    for (const Shader& shader : shaders_) {
      for (const ShaderResource* resource : shader.resources) Add(shader, *resource);
      layout.immediate_size = std::max(layout.immediate_size, shader.info->immediate_size);
    }
    const auto is_float_texture = [](const BindingLayout& entry) {
      return entry.kind == EntryKind::kTexture &&
             entry.sample_type == BindingLayout::SampleType::kUnfilterableFloat;
    };
    const auto is_buffer = [](const BindingLayout& entry) { return IsBuffer(entry.kind); };
    const auto unfilterable =
        Chosen(options.unfilterable_textures, "texture of f32", is_float_texture);
    const auto dynamic = Chosen(options.dynamic_buffers, "buffer", is_buffer);
    if (findings_.has_errors()) return {};

    for (const Shader& shader : shaders_) SettleFiltering(shader, unfilterable);
    for (auto& [point, use] : uses_) {
      use.entry.has_dynamic_offset = is_buffer(use.entry) && dynamic.contains(point);
      layout.bind_group_layouts.resize(point.group + 1);
      layout.bind_group_layouts.back().entries.push_back(use.entry);
    }
    return layout;
  }

 private:
  // An entry, and its first user.
  struct Use {
    BindingLayout entry;
    const Shader* shader = nullptr;
    const ShaderResource* resource = nullptr;
  };

  void Add(const Shader& shader, const ShaderResource& resource) {
    const BindingPoint point = *resource.binding;
    if (point.group >= kMostGroups) {
      findings_.Error(resource.place, "pipeline-limit", "a layout has no more than {} groups",
                      kMostGroups);
      return;
    }
    BindingLayout entry = EntryFor(resource);
    entry.visibility = shader.visibility();
    Use& use = uses_.try_emplace(point, Use{entry, &shader, &resource}).first->second;
    if (Merge(use.entry, entry)) return;
    findings_
        .Error(resource.place, "binding-conflict",
               "'{}' needs {} at @group({}) @binding({}), but '{}' needs {} there", resource.name,
               DescribeEntry(entry), point.group, point.binding, use.resource->name,
               DescribeEntry(use.entry))
        .Note(use.resource->place, "the {} stage '{}' uses '{}'", StageName(use.shader->stage()),
              use.shader->info->name, use.resource->name);
  }

  // Each point must be that of a fitting declaration, though no stage may use it.
  std::set<BindingPoint> Chosen(std::span<const BindingPoint> points, std::string_view what,
                                bool (*fits)(const BindingLayout&)) {
    if (points.empty()) return {};
    std::set<BindingPoint> declared;
    const ModuleFacts* last = nullptr;
    for (const Shader& shader : shaders_) {
      if (std::exchange(last, shader.facts.get()) == shader.facts.get()) continue;
      for (const ShaderResource& variable : last->variables) {
        if (variable.binding && fits(EntryFor(variable))) declared.insert(*variable.binding);
      }
    }
    for (const BindingPoint point : points) {
      if (declared.contains(point)) continue;
      findings_.Error({}, "invalid-option", "there is no {} at @group({}) @binding({})", what,
                      point.group, point.binding);
    }
    return {points.begin(), points.end()};
  }

  void SettleFiltering(const Shader& shader, const std::set<BindingPoint>& unfilterable) {
    using enum BindingLayout::SampleType;
    for (const EntryPointInfo::TextureUse& pair : shader.info->texture_uses) {
      if (!pair.sampler) continue;
      const BindingPoint point = *shader.facts->variables[pair.texture].binding;
      BindingLayout& texture = uses_[point].entry;
      BindingLayout& sampler = uses_[*shader.facts->variables[*pair.sampler].binding].entry;
      if (texture.sample_type == kUnfilterableFloat && !unfilterable.contains(point)) {
        texture.sample_type = kFloat;
      }
      if (texture.sample_type != kFloat && sampler.kind == EntryKind::kFilteringSampler) {
        sampler.kind = EntryKind::kNonFilteringSampler;
      }
    }
  }

  Shaders shaders_;
  Findings& findings_;
  std::map<BindingPoint, Use> uses_;
};

}  // namespace

BindingLayout EntryFor(const ShaderResource& resource) {
  using Kind = VariableInfo::Kind;
  BindingLayout entry = {.binding = resource.binding->binding,
                         .min_binding_size = resource.min_binding_size,
                         .binding_array_size = resource.binding_array_size};
  switch (resource.kind) {
    case Kind::kUniformBuffer: break;
    case Kind::kStorageBuffer:
      entry.kind = resource.access == VariableInfo::Access::kRead
                       ? EntryKind::kReadOnlyStorageBuffer
                       : EntryKind::kStorageBuffer;
      break;
    case Kind::kSampler: entry.kind = EntryKind::kFilteringSampler; break;
    case Kind::kComparisonSampler: entry.kind = EntryKind::kComparisonSampler; break;
    case Kind::kExternalTexture: entry.kind = EntryKind::kExternalTexture; break;
    case Kind::kAccelerationStructure: entry.kind = EntryKind::kAccelerationStructure; break;
    case Kind::kStorageTexture:
      entry.kind = EntryKind::kStorageTexture;
      entry.view_dimension = resource.dimension;
      entry.access = resource.access;
      entry.format = resource.texel_format;
      break;
    default:
      entry.kind = EntryKind::kTexture;
      entry.view_dimension = resource.dimension;
      entry.sample_type = SampleTypeFor(resource);
      entry.multisampled = resource.kind == Kind::kMultisampledTexture ||
                           resource.kind == Kind::kDepthMultisampledTexture;
  }
  return entry;
}

std::string DescribeEntry(const BindingLayout& entry) {
  using webgpu::Spell;
  if (entry.binding_array_size) {
    BindingLayout element = entry;
    element.binding_array_size.reset();
    if (entry.binding_array_size == 0U) return "an array, each " + DescribeEntry(element);
    return FormatString("an array of {}, each {}", *entry.binding_array_size,
                        std::string_view(DescribeEntry(element)));
  }
  if (entry.kind == EntryKind::kAccelerationStructure) return "an acceleration structure";
  const std::string_view dimension = Spell(webgpu::kViewDimensions, entry.view_dimension);
  if (entry.kind == EntryKind::kExternalTexture) return "an external texture";
  if (entry.kind == EntryKind::kTexture) {
    return FormatString("a {}{} texture of '{}'", entry.multisampled ? "multisampled " : "",
                        dimension, Spell(webgpu::kSampleTypes, entry.sample_type));
  }
  if (entry.kind == EntryKind::kStorageTexture) {
    return FormatString("a {} {} storage texture of '{}'",
                        Spell(webgpu::kStorageAccesses, entry.access), dimension,
                        std::string_view(entry.format));
  }
  return FormatString("a {} {}", Spell(webgpu::kBindingTypes, entry.kind),
                      IsBuffer(entry.kind) ? "buffer" : "sampler");
}

PipelineLayout DefaultLayout(Shaders shaders, const LayoutOptions& options, Findings& findings) {
  return DefaultLayoutMaker(shaders, findings).Run(options);
}

}  // namespace umber::pipeline
