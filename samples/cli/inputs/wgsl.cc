// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/inputs/wgsl.h"

#include <vector>

#include "samples/cli/tables.h"

namespace umber::cli {

void TranslateWgsl(Translation& translation) {
  const Request& request = translation.request;
  std::vector<SourceFile> files(translation.inputs.begin(), translation.inputs.end());
  // The option names only a file that has no name of its own.
  if (!request.options.file_name.empty()) files.front().name = {};
  const Program program = Program::ParseFiles(files, request.parse_options);
  translation.diagnostics.assign(program.diagnostics().begin(), program.diagnostics().end());
  if (program.ok()) request.format->from_program(program, translation);
}

}  // namespace umber::cli
