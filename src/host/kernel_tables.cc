// SPDX-License-Identifier: Apache-2.0

#include "src/host/kernel_tables.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "src/base/float_literal.h"
#include "src/base/sort_unique.h"
#include "src/host/size_steps.h"
#include "src/host/vertex_layout.h"

namespace umber::host {
namespace {

// "rgb10a2uint" is RGB10A2Uint.
std::string WebGpuFormat(std::string format) {
  const auto last_upper = static_cast<ptrdiff_t>(format.find_last_of("0123456789") + 1);
  std::transform(format.begin(), format.begin() + last_upper + 1, format.begin(),
                 absl::ascii_toupper);
  return format;
}

// The member of WGPUBindGroupLayoutEntry, and its value. A buffer's size is that of its type:
// `min_binding_size` also counts the views that other kernels take.
std::string EntryOf(const ClassPipeline::Parameter& parameter, const TypeInfo& type) {
  using Kind = BindingLayout::Kind;
  constexpr const char* kTypes[] = {"Uniform",   "Storage",      "ReadOnlyStorage",
                                    "Filtering", "NonFiltering", "Comparison"};
  constexpr const char* kDimensions[] = {"", "1D", "2D", "2DArray", "Cube", "CubeArray", "3D"};
  constexpr const char* kSampleTypes[] = {"Float", "UnfilterableFloat", "Depth", "Sint", "Uint"};
  constexpr const char* kAccesses[] = {"ReadOnly", "WriteOnly", "ReadWrite"};
  const BindingLayout& layout = parameter.layout;
  const char* dimension = kDimensions[static_cast<size_t>(layout.view_dimension)];
  switch (layout.kind) {
    case Kind::kUniformBuffer:
    case Kind::kStorageBuffer:
    case Kind::kReadOnlyStorageBuffer:
      return FormatString("buffer, {nullptr, WGPUBufferBindingType_{}, {}, {}}",
                          kTypes[static_cast<size_t>(layout.kind)],
                          parameter.by_value ? "true" : "false", type.size);
    case Kind::kFilteringSampler:
    case Kind::kNonFilteringSampler:
    case Kind::kComparisonSampler:
      return FormatString("sampler, {nullptr, WGPUSamplerBindingType_{}}",
                          kTypes[static_cast<size_t>(layout.kind)]);
    case Kind::kStorageTexture:
      return FormatString(
          "storageTexture, {nullptr, WGPUStorageTextureAccess_{}, WGPUTextureFormat_{}, "
          "WGPUTextureViewDimension_{}}",
          kAccesses[static_cast<size_t>(layout.access)], WebGpuFormat(layout.format), dimension);
    default:
      return FormatString(
          "texture, {nullptr, WGPUTextureSampleType_{}, WGPUTextureViewDimension_{}, {}}",
          kSampleTypes[static_cast<size_t>(layout.sample_type)], dimension,
          layout.multisampled ? "true" : "false");
  }
}

std::string VisibilityOf(const BindingLayout& layout) {
  std::vector<const char*> stages;
  if ((layout.visibility & BindingLayout::kVertex) != 0) stages.push_back("Vertex");
  if ((layout.visibility & BindingLayout::kFragment) != 0) stages.push_back("Fragment");
  if ((layout.visibility & BindingLayout::kCompute) != 0) stages.push_back("Compute");
  return "WGPUShaderStage_" + absl::StrJoin(stages, " | WGPUShaderStage_");
}

// Defines an array, and returns what initializes a `List` with it. C++ has no empty arrays.
std::string WriteList(std::string_view type, std::string name,
                      const std::vector<std::string>& items, Code& code) {
  if (items.empty()) return "{}";
  code.Line("constexpr {} {}[] = {", type, name);
  for (const std::string& item : items) code.Line("    {},", item);
  code.Line("};");
  return name;
}

std::vector<std::string> BindingsOf(const HostModule& module, const ClassPipeline& pipeline) {
  std::vector<size_t> order(pipeline.parameters.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return *pipeline.parameters[i].variable->binding; });
  std::vector<std::string> bindings;
  for (const size_t argument : order) {
    const ClassPipeline::Parameter& parameter = pipeline.parameters[argument];
    const VariableInfo& variable = *parameter.variable;
    bindings.push_back(
        FormatString("Bind({}, {}, {}, {}, {},\n         &WGPUBindGroupLayoutEntry::{})",
                     StringLiteral(variable.name), argument, variable.binding->group,
                     variable.binding->binding, VisibilityOf(parameter.layout),
                     EntryOf(parameter, module.reflection.types[variable.type])));
  }
  return bindings;
}

// Writes the lists of one pipeline, and returns the initializer of its `Shaders`.
std::string WriteShaders(const HostModule& module, const ClassPipeline& pipeline, size_t index,
                         SizeSteps& sizes, Code& code) {
  const auto list = [&](const char* type, const char* name, const std::vector<std::string>& items) {
    return WriteList(type, absl::StrCat(name, index), items, code);
  };
  const Kernel& first = *pipeline.first;
  std::vector<std::string> samplings;
  for (const auto [texture, sampler] : pipeline.samplings) {
    samplings.push_back(absl::StrCat("{", texture, ", ", sampler, "}"));
  }
  std::vector<uint32_t> used = first.info->overrides;
  if (pipeline.fragment != nullptr) {
    const std::vector<uint32_t>& more = pipeline.fragment->info->overrides;
    used.insert(used.end(), more.begin(), more.end());
    SortUnique(used);
  }
  std::vector<std::string> overrides;
  if (!used.empty()) overrides.push_back(absl::StrJoin(used, ", "));

  std::string workgroup = "{}";
  VertexLayout vertex;
  if (first.info->stage == Stage::kCompute) {
    workgroup =
        absl::StrCat("{{", absl::StrJoin(first.workgroup_size, ", "), "}, ",
                     first.info->workgroup_memory_size.value_or(first.workgroup_memory_size), ", {",
                     absl::StrJoin(sizes.Add(*first.info), ", "), "}}");
  } else {
    vertex = LayOutVertex(module, *first.info);
  }
  std::vector<std::string> attributes;
  for (const VertexLayout::Attribute& attribute : vertex.attributes) {
    attributes.push_back(FormatString("{{}, \"{}\", {}}", *attribute.input->location,
                                      attribute.format, attribute.offset));
  }
  // Braces give an order of evaluation, and so of the lists in the code.
  const std::string lists[] = {list("Binding", "kBindings", BindingsOf(module, pipeline)),
                               list("Sampling", "kSamplings", samplings),
                               list("std::uint32_t", "kUsedOverrides", overrides),
                               list("umber_host::VertexAttribute", "kAttributes", attributes)};
  return FormatString(
      "{&kModule, {}, {}, {}, {}, {}, {}, {}, {}}", StringLiteral(first.info->name),
      pipeline.fragment != nullptr ? StringLiteral(pipeline.fragment->info->name) : "nullptr",
      lists[0], lists[1], lists[2], workgroup, vertex.stride, lists[3]);
}

// WebGPU knows an override that has an @id by that alone, and any other by its name alone.
std::vector<std::string> OverridesOf(const HostModule& module) {
  std::vector<std::string> rows;
  for (size_t i = 0; i < module.reflection.overrides.size(); ++i) {
    const OverrideInfo& info = module.reflection.overrides[i];
    const std::optional<double> value = module.override_values[i];
    rows.push_back(FormatString(
        "{{}, {}, {}, {}}", StringLiteral(info.name),
        StringLiteral(info.has_explicit_id ? std::to_string(info.id) : info.name),
        info.has_default ? "true" : "false", value ? FloatLiteral(*value) : "std::nullopt"));
  }
  return rows;
}

}  // namespace

void WriteKernelTables(const HostModule& module, std::string_view source,
                       std::span<const ClassPipeline> pipelines, std::string_view space,
                       Code& code) {
  code.Line("namespace {} {\n", space);
  SizeSteps sizes(module);
  std::vector<std::string> shaders;
  for (size_t i = 0; i < pipelines.size() && !code.full(); ++i) {
    shaders.push_back(WriteShaders(module, pipelines[i], i, sizes, code));
  }
  std::vector<std::string> pieces;
  for (size_t start = 0; start < source.size(); start += kLongestString) {
    pieces.push_back(StringLiteral(source.substr(start, kLongestString)));
  }
  const std::string lists[] = {WriteList("const char*", "kSource", pieces, code),
                               WriteList("Override", "kOverrides", OverridesOf(module), code),
                               WriteList("Step", "kSteps", sizes.steps(), code)};
  code.Line("[[maybe_unused]] constexpr Module kModule = {{}, {}, {}, {}};",
            StringLiteral(module.options.name), lists[0], lists[1], lists[2]);
  WriteList("Shaders", "kShaders", shaders, code);
  code.Line("\n}  // namespace {}\n", space);
}

}  // namespace umber::host
