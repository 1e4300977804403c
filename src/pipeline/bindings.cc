// SPDX-License-Identifier: Apache-2.0
//
// Checks that a layout's entries are valid, and that they serve the shaders.

#include "src/pipeline/layout.h"

namespace umber::pipeline {
namespace {

constexpr uint32_t kAllStages =
    BindingLayout::kVertex | BindingLayout::kFragment | BindingLayout::kCompute;

// Why createBindGroupLayout would refuse the entry, or nothing.
std::string_view FaultOfEntry(const BindingLayout& entry) {
  using enum BindingLayout::Kind;
  using Dimension = VariableInfo::Dimension;
  if ((entry.visibility & ~kAllStages) != 0) return "has a visibility with unknown bits";
  const bool writable =
      entry.kind == kStorageBuffer ||
      (entry.kind == kStorageTexture && entry.access != VariableInfo::Access::kRead);
  if (writable && (entry.visibility & BindingLayout::kVertex) != 0) {
    return "is writable, and so cannot be visible to the vertex stage";
  }
  if (entry.binding_array_size && (entry.has_dynamic_offset || entry.kind == kExternalTexture)) {
    return "is an array, and so can have no dynamic offsets and no external textures";
  }
  if (entry.kind == kTexture && entry.multisampled) {
    if (entry.view_dimension != Dimension::k2d) return "is multisampled, and so must be 2d";
    if (entry.sample_type == BindingLayout::SampleType::kFloat) {
      return "is multisampled, and so must be 'unfilterable-float' and not 'float'";
    }
  }
  if (entry.kind == kStorageTexture &&
      (entry.view_dimension == Dimension::kCube || entry.view_dimension == Dimension::kCubeArray)) {
    return "is a storage texture, and so cannot be a cube";
  }
  return {};
}

// Whether `entry` is of a kind that a resource which needs `wanted` can use.
bool Serves(const BindingLayout& entry, const BindingLayout& wanted) {
  using enum BindingLayout::Kind;
  using enum BindingLayout::SampleType;
  if (entry.binding_array_size.has_value() != wanted.binding_array_size.has_value() ||
      entry.binding_array_size < wanted.binding_array_size) {
    return false;
  }
  if (entry.kind != wanted.kind) {
    return entry.kind == kNonFilteringSampler && wanted.kind == kFilteringSampler;
  }
  if (entry.kind == kTexture) {
    return entry.view_dimension == wanted.view_dimension &&
           entry.multisampled == wanted.multisampled &&
           (entry.sample_type == wanted.sample_type ||
            (entry.sample_type == kFloat && wanted.sample_type == kUnfilterableFloat));
  }
  if (entry.kind != kStorageTexture) return true;
  return entry.view_dimension == wanted.view_dimension && entry.format == wanted.format &&
         (entry.access == wanted.access || (entry.access == VariableInfo::Access::kReadWrite &&
                                            wanted.access == VariableInfo::Access::kWrite));
}

void CheckResource(const Shader& shader, const ShaderResource& resource, const Bindings& bindings,
                   Findings& findings) {
  const BindingPoint point = *resource.binding;
  const auto found = bindings.find(point);
  if (found == bindings.end()) {
    findings.Error(resource.place, "layout-mismatch",
                   "the layout has no entry for '{}', at @group({}) @binding({})", resource.name,
                   point.group, point.binding);
    return;
  }
  const BindingLayout& entry = *found->second.entry;
  if (!Serves(entry, EntryFor(resource))) {
    findings.Error(resource.place, "layout-mismatch", "'{}' needs {}, but the layout has {}",
                   resource.name, DescribeEntry(EntryFor(resource)), DescribeEntry(entry));
  } else if ((entry.visibility & shader.visibility()) == 0) {
    findings
        .Error(resource.place, "layout-mismatch",
               "the layout does not make '{}' visible to the {} stage", resource.name,
               StageName(shader.stage()))
        .Note(shader.place(), "'{}' uses it", shader.info->name);
  } else if (IsBuffer(entry.kind) && entry.min_binding_size != 0 &&
             entry.min_binding_size < resource.min_binding_size) {
    findings.Error(resource.place, "layout-mismatch",
                   "'{}' needs {} bytes, but the layout's minBindingSize is {}", resource.name,
                   resource.min_binding_size, entry.min_binding_size);
  }
}

void CheckFiltering(const Shader& shader, const Bindings& bindings, Findings& findings) {
  for (const EntryPointInfo::TextureUse& pair : shader.info->texture_uses) {
    if (!pair.sampler) continue;
    const ShaderResource& texture = shader.facts->variables[pair.texture];
    const ShaderResource& sampler = shader.facts->variables[*pair.sampler];
    const auto texture_binding = bindings.find(*texture.binding);
    const auto sampler_binding = bindings.find(*sampler.binding);
    if (texture_binding == bindings.end() || sampler_binding == bindings.end()) continue;
    const BindingLayout& entry = *texture_binding->second.entry;
    if (sampler_binding->second.entry->kind == BindingLayout::Kind::kFilteringSampler &&
        entry.kind == BindingLayout::Kind::kTexture &&
        entry.sample_type != BindingLayout::SampleType::kFloat) {
      findings
          .Error(texture.place, "layout-mismatch",
                 "'{}' is used with a filtering sampler, but the layout has {}", texture.name,
                 DescribeEntry(entry))
          .Note(sampler.place, "the layout could make '{}' non-filtering", sampler.name);
    }
  }
}

}  // namespace

Bindings IndexBindings(const PipelineLayout& layout, Shaders shaders) {
  Bindings bindings;
  for (uint32_t group = 0; group < layout.bind_group_layouts.size(); ++group) {
    for (const BindingLayout& entry : layout.bind_group_layouts[group].entries) {
      bindings.try_emplace({group, entry.binding}, Binding{&entry});
    }
  }
  for (const Shader& shader : shaders) {
    for (const ShaderResource* resource : shader.resources) {
      const auto found = bindings.find(*resource->binding);
      if (found != bindings.end() && found->second.place.module == nullptr) {
        found->second.place = resource->place;
      }
    }
  }
  return bindings;
}

void CheckBindings(Shaders shaders, const PipelineLayout& layout, const Bindings& bindings,
                   Findings& findings) {
  for (uint32_t group = 0; group < layout.bind_group_layouts.size(); ++group) {
    for (const BindingLayout& entry : layout.bind_group_layouts[group].entries) {
      const Binding& first = bindings.find({group, entry.binding})->second;
      const std::string_view fault = first.entry == &entry ? FaultOfEntry(entry) : "is repeated";
      if (fault.empty()) continue;
      findings.Error(first.place, "invalid-layout",
                     "the layout's entry for @group({}) @binding({}) {}", group, entry.binding,
                     fault);
    }
  }
  if (layout.immediate_size % 4 != 0) {
    findings.Error({}, "invalid-layout", "the layout's immediateSize, {}, is not a multiple of 4",
                   layout.immediate_size);
  }
  for (const Shader& shader : shaders) {
    for (const ShaderResource* resource : shader.resources) {
      CheckResource(shader, *resource, bindings, findings);
    }
    CheckFiltering(shader, bindings, findings);
    if (shader.info->immediate_size > layout.immediate_size) {
      findings.Error(PlaceOfImmediates(shader), "layout-mismatch",
                     "the immediate data takes {} bytes, but the layout's immediateSize is {}",
                     shader.info->immediate_size, layout.immediate_size);
    }
  }
}

}  // namespace umber::pipeline
