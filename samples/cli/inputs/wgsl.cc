// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/inputs/wgsl.h"

#include "samples/cli/tables.h"

namespace umber::cli {

void TranslateWgsl(Translation& translation) {
  const Request& request = translation.request;
  const Program program = Program::Parse(translation.inputs.front().text, request.parse_options);
  translation.diagnostics.assign(program.diagnostics().begin(), program.diagnostics().end());
  if (program.ok()) request.format->from_program(program, translation);
}

}  // namespace umber::cli
