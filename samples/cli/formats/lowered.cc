// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/lowered.h"

#include <utility>

#include "samples/cli/tables.h"

namespace umber::cli {

void WriteLowered(const Program& program, Translation& translation) {
  const Request& request = translation.request;
  translation.options.target = request.options.target;
  Outputs all = DumpAllLowered(program, translation.options, request.stop_after);
  if (translation.Keep(all)) translation.AddArtifacts(program, std::move(all.outputs));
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
