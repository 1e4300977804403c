// SPDX-License-Identifier: Apache-2.0
//
// Host code for C. A build without the part `host` leaves this file out.
#include "umber/host.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/c_api/handles.h"
#include "src/schema/option_setter.h"

namespace umber {
namespace {

constexpr std::pair<std::string_view, bool HostOptions::*> kHostSwitches[] = {
    {"embed_code", &HostOptions::embed_code},
    {"copy", &HostOptions::copy},
    {"scan", &HostOptions::scan},
    {"sort", &HostOptions::sort},
    {"matmul", &HostOptions::matmul}};

// Returns what is wrong, if anything is.
std::string SetHostOption(HostOptions& host, const std::string& name, const std::string& value) {
  for (const auto& [known, field] : kHostSwitches) {
    if (name != known) continue;
    if (value != "true" && value != "false") return "'" + name + "' must be true or false";
    host.*field = value == "true";
    return {};
  }
  if (name == "name") {
    host.name = value;
  } else if (name == "shared_structs") {
    host.shared_structs = value;
  } else if (name == "render_pipeline") {
    std::vector<std::string> stages = SplitList(value);
    if (stages.empty() || stages.size() > 2) return "expected VERTEX or VERTEX,FRAGMENT";
    stages.resize(2);
    host.render_pipelines.push_back({stages[0], stages[1]});
  } else {
    return "unknown option '" + name + "'";
  }
  return {};
}

}  // namespace
}  // namespace umber

const char* umber_options_set_host(UmberOptions* options, const char* name, const char* value) {
  return umber::RunSetter(*options,
                          [&] { return umber::SetHostOption(options->parts.host, name, value); });
}

const UmberOutput* umber_generate_host(const UmberProgram* program, UmberHostFile file,
                                       const UmberOptions* options) {
  return umber::NewCOutput(program->program, options, [&](const UmberOptions& given) {
    umber::HostOptions host = given.parts.host;
    host.options = given.generate;
    host.unfilterable_textures = given.parts.layout.unfilterable_textures;
    umber::HostCode code = file == UMBER_HOST_INTEGRATION_HEADER
                               ? umber::GenerateIntegrationHeader(program->program, host)
                               : umber::GenerateHostClass(program->program, host);
    return umber::Output{
        .ok = code.ok,
        .diagnostics = std::move(code.diagnostics),
        .text = std::move(file == UMBER_HOST_CLASS_SOURCE ? code.source : code.header)};
  });
}
