// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/describe.h"

#include <map>
#include <optional>
#include <utility>

#include "samples/cli/files.h"
#include "umber/host.h"
#include "umber/reflection.h"

namespace umber::cli {
namespace {

Reflection ReflectOrFail(const Program& program, Translation& translation) {
  Reflection reflection = Reflect(program);
  const std::string& chosen = translation.options.entry_point;
  if (reflection.too_large) {
    translation.Fail("reflection-limit", "the module's reflection passes the size limit");
  } else if (!chosen.empty() && reflection.FindEntryPoint(chosen) == nullptr) {
    translation.Fail("unknown-entry-point", "the module has no entry point named '" + chosen + "'");
  }
  return reflection;
}

// Named after the output file, or else after the input.
HostOptions HostOptionsOf(const Translation& translation, bool whole_name) {
  const Request& request = translation.request;
  // Not all in /dev is a device: /dev/shm holds files.
  const bool has_output = request.output != "-" && (!request.output.starts_with("/dev/") ||
                                                    Destination::FindStem(request.output).kind !=
                                                        Destination::Kind::kStream);
  const PathParts path = SplitPath(has_output ? request.output : translation.name);
  HostOptions host = {std::string(path.stem), translation.options};
  if (has_output && whole_name) host.name += path.extension;
  if (host.name == "<stdin>") host.name = HostOptions().name;
  return host;
}

void Keep(const std::vector<Diagnostic>& diagnostics, Translation& translation) {
  translation.diagnostics.insert(translation.diagnostics.end(), diagnostics.begin(),
                                 diagnostics.end());
}

}  // namespace

void WriteReflection(const Program& program, Translation& translation) {
  const Reflection reflection = ReflectOrFail(program, translation);
  if (translation.failed()) return;
  std::vector<Output> outputs;
  if (translation.request.code_target && !reflection.entry_points.empty()) {
    translation.options.target = *translation.request.code_target;
    for (auto& [name, output] : translation.GenerateEach(program)) {
      // Both are in source order.
      while (reflection.entry_points[outputs.size()].name != name) outputs.emplace_back();
      outputs.push_back(std::move(output));
    }
  }
  translation.artifacts.push_back({FormatReflectionJson(reflection, outputs)});
}

// Describes the SPIR-V that the same options give.
void WriteDescriptorMap(const Program& program, Translation& translation) {
  Reflection reflection = ReflectOrFail(program, translation);
  const Options& options = translation.options;
  std::erase_if(reflection.entry_points, [&](const EntryPointInfo& entry) {
    return !options.entry_point.empty() && entry.name != options.entry_point;
  });
  // Of two mappings of one source, the later holds.
  std::map<std::optional<BindingPoint>, BindingPoint> targets;
  for (const BindingMapping& mapping : options.bindings) targets[mapping.source] = mapping.target;
  for (VariableInfo& variable : reflection.variables) {
    const auto target = targets.find(variable.binding);
    if (target != targets.end()) variable.binding = target->second;
  }
  translation.artifacts.push_back({FormatDescriptorMap(reflection)});
}

void WriteIntegrationHeader(const Program& program, Translation& translation) {
  HostOptions host = HostOptionsOf(translation, false);
  host.embed_code = translation.request.code_target.has_value();
  host.options.target = translation.request.code_target.value_or(Target::kSpirv);
  HostCode code = GenerateIntegrationHeader(program, host);
  Keep(code.diagnostics, translation);
  translation.artifacts.push_back({std::move(code.header)});
}

void WriteHostClass(const Program& program, Translation& translation) {
  HostOptions host = HostOptionsOf(translation, true);
  for (const std::string& service : translation.request.services) {
    host.copy |= service == "copy";
    host.scan |= service == "scan";
    host.sort |= service == "sort";
    host.matmul |= service == "matmul";
  }
  HostCode code = GenerateHostClass(program, host);
  Keep(code.diagnostics, translation);
  translation.artifacts.push_back({.text = std::move(code.header), .suffix = ".h"});
  translation.artifacts.push_back({.text = std::move(code.source), .suffix = ".cpp"});
}

}  // namespace umber::cli
