// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/lowered.h"

#include <utility>

#include "samples/cli/tables.h"

namespace umber::cli {

void WriteLowered(const Program& program, Translation& translation) {
  const Request& request = translation.request;
  Options& options = translation.options;
  options.target = request.options.target;

  // With none to list, it is for the library to say that the module has no entry point.
  std::vector<EntryPoint> entry_points = program.entry_points();
  if (!options.entry_point.empty() || entry_points.empty()) {
    entry_points = {{request.options.entry_point}};
  }
  for (const EntryPoint& entry_point : entry_points) {
    options.entry_point = entry_point.name;
    Output dump = DumpLowered(program, options, request.stop_after);
    if (!translation.Keep(dump)) return;
    translation.artifacts.push_back(
        {.text = std::move(dump.text),
         .entry_point = entry_points.size() > 1 ? options.entry_point : ""});
  }
}

void AddLoweredFlags(Flags& flags, Request& request) {
  flags.AddText("--stop-after", "NAME", request.stop_after,
                "The last transform to run; an unknown NAME lists those of --target");
}

void CheckLoweredFlags(Request& request) {
  if (!request.stop_after.empty() && request.format->from_program != WriteLowered) {
    throw CallError("--stop-after needs --format lowered");
  }
}

}  // namespace umber::cli
