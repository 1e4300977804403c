// SPDX-License-Identifier: Apache-2.0
//
// The descriptor map: in clspv's CSV, each kernel and the resources that it reaches.
#include <map>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "src/base/out_of_memory.h"
#include "umber/reflection.h"

namespace umber {
namespace {

using Kind = VariableInfo::Kind;
using Targets = std::map<BindingPoint, BindingPoint>;

// A SPIR-V name may hold anything, and the map's readers split on commas and know no quoting.
std::string CsvField(std::string_view name) {
  std::string field;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || c == ',' || c == '"' || c == '%') {
      absl::StrAppend(&field, "%", absl::Hex(byte, absl::kZeroPad2));
    } else {
      field += c;
    }
  }
  return field;
}

// Readers pick the descriptor type from this, so a storage texture of any access is a wo_image.
const char* ArgKind(Kind kind) {
  switch (kind) {
    case Kind::kUniformBuffer: return "pod_ubo";
    case Kind::kStorageBuffer: return "buffer";
    case Kind::kSampler:
    case Kind::kComparisonSampler: return "sampler";
    case Kind::kSampledTexture:
    case Kind::kMultisampledTexture:
    case Kind::kDepthTexture:
    case Kind::kDepthMultisampledTexture:
    case Kind::kExternalTexture: return "ro_image";
    case Kind::kStorageTexture: return "wo_image";
    case Kind::kImmediate: return "pod_pushconstant";
    case Kind::kWorkgroup: return "local";
    case Kind::kCombinedTextureSampler: return "combined_image_sampler";
    case Kind::kPrivate:
    case Kind::kAccelerationStructure:
    case Kind::kOtherResource: break;
  }
  return "other";
}

// What follows the ordinal. Empty for a variable that the host has no part in.
std::string Describe(const VariableInfo& variable, const TypeInfo& type, const Targets& targets) {
  const std::string kind = absl::StrCat("argKind,", ArgKind(variable.kind));
  if (variable.count_spec_id) {
    return absl::StrCat(kind, ",arrayElemSize,", type.stride, ",arrayNumElemSpecId,",
                        *variable.count_spec_id);
  }
  if (variable.kind == Kind::kImmediate) {
    return absl::StrCat("offset,0,", kind, ",argSize,", type.size);
  }
  if (!variable.binding) return {};
  const auto moved = targets.find(*variable.binding);
  const auto [group, binding] = moved != targets.end() ? moved->second : *variable.binding;
  std::string text =
      absl::StrCat("descriptorSet,", group, ",binding,", binding, ",offset,0,", kind);
  if (variable.kind == Kind::kUniformBuffer) {
    absl::StrAppend(&text, ",argSize,", variable.min_binding_size);
  }
  return text;
}

// An empty `only` stands for every kernel.
std::string PrintMap(const Reflection& reflection, std::string_view only, const Targets& targets) {
  std::string map;
  for (const EntryPointInfo& entry : reflection.entry_points) {
    if (entry.stage != Stage::kCompute || (!only.empty() && entry.name != only)) continue;
    const std::string kernel = CsvField(entry.name);
    absl::StrAppend(&map, "kernel_decl,", kernel, "\n");
    uint32_t ordinal = 0;
    for (const uint32_t index : entry.variables) {
      const VariableInfo& variable = reflection.variables[index];
      const std::string description = Describe(variable, reflection.types[variable.type], targets);
      if (description.empty()) continue;
      absl::StrAppend(&map, "kernel,", kernel, ",arg,", CsvField(variable.name), ",argOrdinal,",
                      ordinal++, ",", description, "\n");
    }
  }
  if (map.empty()) return map;
  constexpr const char* kAxes[] = {"x", "y", "z"};
  for (size_t axis = 0; axis < std::size(kAxes); ++axis) {
    if (const std::optional<uint32_t> id = reflection.workgroup_size_spec_ids[axis]) {
      absl::StrAppend(&map, "spec_constant,workgroup_size_", kAxes[axis], ",spec_id,", *id, "\n");
    }
  }
  return map;
}

Output MapForOptions(const Reflection& reflection, const Options& options) {
  const std::string& chosen = options.entry_point;
  if (reflection.too_large) {
    return {.diagnostics = {{Severity::kError, "reflection-limit",
                             "the module's reflection passes the size limit"}}};
  }
  if (!chosen.empty() && reflection.FindEntryPoint(chosen) == nullptr) {
    return {.diagnostics = {{Severity::kError, "unknown-entry-point",
                             "the module has no entry point named '" + chosen + "'"}}};
  }
  // Of two mappings of one source, the later holds.
  Targets targets;
  for (const BindingMapping& mapping : options.bindings) targets[mapping.source] = mapping.target;
  return {.ok = true, .text = PrintMap(reflection, chosen, targets)};
}

}  // namespace

std::string FormatDescriptorMap(const Reflection& reflection) {
  return GuardMemory([&] { return PrintMap(reflection, "", {}); });
}

Output GenerateDescriptorMap(const Reflection& reflection, const Options& options) {
  return GuardMemory([&] { return MapForOptions(reflection, options); }, OutOfMemoryResult<Output>);
}

}  // namespace umber
