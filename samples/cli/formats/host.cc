// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/host.h"

#include <utility>

#include "samples/cli/files.h"
#include "umber/host.h"

namespace umber::cli {
namespace {

// Named after the output file, or else after the input.
HostOptions HostOptionsOf(const Translation& translation, bool whole_name) {
  const Request& request = translation.request;
  // Not all in /dev is a device: /dev/shm holds files.
  const bool has_output = request.output != "-" && (!request.output.starts_with("/dev/") ||
                                                    Destination::FindStem(request.output).kind !=
                                                        Destination::Kind::kStream);
  const PathParts path = SplitPath(has_output ? request.output : translation.inputs.front().name);
  HostOptions host = {std::string(path.stem), translation.options};
  host.shared_structs = request.shared_structs;
  if (has_output && whole_name) host.name += path.extension;
  if (host.name == "<stdin>") host.name = HostOptions().name;
  return host;
}

}  // namespace

void WriteIntegrationHeader(const Program& program, Translation& translation) {
  HostOptions host = HostOptionsOf(translation, false);
  host.embed_code = translation.request.code_target.has_value();
  host.options.target = translation.request.code_target.value_or(Target::kSpirv);
  HostCode code = GenerateIntegrationHeader(program, host);
  translation.Keep(code);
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
  const PipelineRequest& pipeline = translation.request.pipeline;
  host.unfilterable_textures = pipeline.layout_options.unfilterable_textures;
  if (const std::vector<std::string>& stages = pipeline.entry_points; !stages.empty()) {
    host.render_pipelines = {{stages[0], stages.size() > 1 ? stages[1] : ""}};
  }
  HostCode code = GenerateHostClass(program, host);
  translation.Keep(code);
  translation.artifacts.push_back({.text = std::move(code.header), .suffix = ".h"});
  translation.artifacts.push_back({.text = std::move(code.source), .suffix = ".cpp"});
}

void AddHostFlags(Flags& flags, Request& request) {
  flags.AddChoices("--services", request.services, {"copy", "scan", "sort", "matmul"},
                   "The service kernels of a host class");
  flags.AddText("--shared-structs", "NAME", request.shared_structs,
                "Make the structs that modules have in common one type, in NAME_structs");
}

}  // namespace umber::cli
