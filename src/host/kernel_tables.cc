// SPDX-License-Identifier: Apache-2.0

#include "src/host/kernel_tables.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <numeric>

#include "absl/strings/ascii.h"

namespace umber::host {
namespace {

using VariableKind = VariableInfo::Kind;
using SampleType = VariableInfo::SampleType;

// "rgb10a2uint" is RGB10A2Uint.
std::string WebGpuFormat(std::string format) {
  const auto last_upper = static_cast<ptrdiff_t>(format.find_last_of("0123456789") + 1);
  std::transform(format.begin(), format.begin() + last_upper + 1, format.begin(),
                 absl::ascii_toupper);
  return format;
}

// As in WebGPU's default layout, a float texture is filterable if it meets a sampler. A sampler
// filters unless it meets a texture that cannot be filtered.
std::vector<bool> FindFiltering(const Reflection& reflection, const EntryPointInfo& entry) {
  std::vector<bool> filtering(reflection.variables.size());
  for (const uint32_t index : entry.variables) {
    filtering[index] = reflection.variables[index].kind == VariableKind::kSampler;
  }
  for (const EntryPointInfo::TextureUse& use : entry.texture_uses) {
    if (!use.sampler) continue;
    filtering[use.texture] = true;
    if (reflection.variables[use.texture].sample_type != SampleType::kFloat) {
      filtering[*use.sampler] = false;
    }
  }
  return filtering;
}

// The member of WGPUBindGroupLayoutEntry, and its value. A buffer's size is that of its type:
// `min_binding_size` also counts the views that other kernels take.
std::string LayoutOf(const VariableInfo& variable, const TypeInfo& type, bool filtering) {
  constexpr const char* kDimensions[] = {"", "1D", "2D", "2DArray", "Cube", "CubeArray", "3D"};
  constexpr const char* kSampleTypes[] = {"", "Float", "Sint", "Uint", "Depth"};
  constexpr const char* kAccesses[] = {"ReadOnly", "WriteOnly", "ReadWrite"};
  const char* dimension = kDimensions[static_cast<size_t>(variable.dimension)];
  const std::string size = std::to_string(type.size);
  switch (variable.kind) {
    case VariableKind::kUniformBuffer:
      return FormatString("buffer, {nullptr, WGPUBufferBindingType_Uniform, true, {}}", size);
    case VariableKind::kStorageBuffer:
      return FormatString("buffer, {nullptr, WGPUBufferBindingType_{}Storage, false, {}}",
                          variable.access == VariableInfo::Access::kRead ? "ReadOnly" : "", size);
    case VariableKind::kComparisonSampler:
      return "sampler, {nullptr, WGPUSamplerBindingType_Comparison}";
    case VariableKind::kSampler:
      return FormatString("sampler, {nullptr, WGPUSamplerBindingType_{}Filtering}",
                          filtering ? "" : "Non");
    case VariableKind::kStorageTexture:
      return FormatString(
          "storageTexture, {nullptr, WGPUStorageTextureAccess_{}, WGPUTextureFormat_{}, "
          "WGPUTextureViewDimension_{}}",
          kAccesses[static_cast<size_t>(variable.access)], WebGpuFormat(variable.texel_format),
          dimension);
    default: break;
  }
  const bool multisampled = variable.kind == VariableKind::kMultisampledTexture ||
                            variable.kind == VariableKind::kDepthMultisampledTexture;
  return FormatString(
      "texture, {nullptr, WGPUTextureSampleType_{}{}, WGPUTextureViewDimension_{}, {}}",
      variable.sample_type == SampleType::kFloat && !filtering ? "Unfilterable" : "",
      kSampleTypes[static_cast<size_t>(variable.sample_type)], dimension,
      multisampled ? "true" : "false");
}

void WriteBindings(const HostModule& module, const Kernel& kernel, size_t index, Code& code) {
  const std::vector<bool> filtering = FindFiltering(module.reflection, *kernel.info);
  std::vector<size_t> order(kernel.parameters.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return kernel.parameters[a]->binding < kernel.parameters[b]->binding;
  });
  code.Line("constexpr Binding kBindings{}[] = {", index);
  for (const size_t argument : order) {
    const VariableInfo* variable = kernel.parameters[argument];
    const auto position = static_cast<size_t>(variable - module.reflection.variables.data());
    code.Line("    Bind({}, {}, {}, &WGPUBindGroupLayoutEntry::{}),", argument,
              variable->binding->group, variable->binding->binding,
              LayoutOf(*variable, module.reflection.types[variable->type], filtering[position]));
  }
  code.Line("};");
}

// WebGPU knows an override that has an @id by that alone, any other by its name alone, and takes
// one value for each. `Generate` has checked the keys, and is less strict.
std::vector<OverrideValue> PipelineConstants(const HostModule& module) {
  const std::vector<OverrideValue>& given = module.options.options.overrides;
  std::map<std::string, size_t> last;  // Counts from 1.
  for (size_t i = 0; i < given.size(); ++i) {
    const std::string& key = given[i].key;
    last[key.substr(std::min(key.find_first_not_of('0'), key.size() - 1))] = i + 1;
  }
  std::vector<OverrideValue> constants;
  for (const OverrideInfo& info : module.reflection.overrides) {
    const std::string id = std::to_string(info.id);
    if (const size_t place = std::max(last[info.name], last[id])) {
      constants.push_back({info.has_explicit_id ? id : info.name, given[place - 1].value});
    }
  }
  return constants;
}

// So that the generated file is the same, whichever way an editor or a checkout ends lines.
std::string WithUnixLines(std::string_view source) {
  std::string text;
  for (size_t i = 0; i < source.size(); ++i) {
    if (!source.substr(i).starts_with("\r\n")) text += source[i] == '\r' ? '\n' : source[i];
  }
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

void WriteModule(const HostModule& module, Code& code) {
  const std::vector<OverrideValue> overrides = PipelineConstants(module);
  if (!overrides.empty()) {
    code.Line("constexpr Constant kConstants[] = {");
    for (const OverrideValue& constant : overrides) {
      char digits[32];
      char* end =
          std::to_chars(digits, std::end(digits), constant.value, std::chars_format::scientific)
              .ptr;
      code.Line("    {{}, {}},", StringLiteral(constant.key), std::string(digits, end));
    }
    code.Line("};");
  }
  code.Line("constexpr Module kModule = {\n    {},\n    {}, {}};",
            StringLiteral(WithUnixLines(module.program.source())),
            overrides.empty() ? "nullptr" : "kConstants", overrides.size());
}

}  // namespace

void WriteKernelTables(const HostModule& module, std::string_view space, Code& code) {
  if (module.kernels.empty()) return;
  code.Line("namespace {} {\n", space);
  WriteModule(module, code);
  for (size_t i = 0; i < module.kernels.size() && !code.full(); ++i) {
    const Kernel& kernel = module.kernels[i];
    const bool has_bindings = !kernel.parameters.empty();
    code.Line("");
    if (has_bindings) WriteBindings(module, kernel, i, code);
    code.Line("constexpr Kernel kKernel{} = {&kModule, {}, {{}, {}, {}}, {}, {}, {}};", i,
              StringLiteral(kernel.info->name), kernel.workgroup_size[0], kernel.workgroup_size[1],
              kernel.workgroup_size[2],
              kernel.info->workgroup_memory_size.value_or(kernel.workgroup_memory_size),
              has_bindings ? "kBindings" + std::to_string(i) : "nullptr", kernel.parameters.size());
  }
  code.Line("\n}  // namespace {}\n", space);
}

}  // namespace umber::host
