// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/inputs/wgsl.h"

#include <vector>

#include "samples/cli/lints.h"
#include "samples/cli/project/project_flags.h"
#include "samples/cli/project/workspace.h"
#include "samples/cli/tables.h"
#include "umber/project.h"

namespace umber::cli {

Program ReadProgram(std::span<const SourceFile> inputs, const Request& request) {
  const ProjectRequest& project = request.project;
  if (IsWesl(inputs.front().name, request)) {
    // With no workspace, the inputs are the whole project, and their names are its paths.
    if (project.workspace == nullptr) {
      return Project(inputs, {request.parse_options, project.line_markers})
          .Link(inputs.front().name, LinkOptionsOf(project));
    }
    return project.workspace->project().Link(project.workspace->Open(inputs.front()),
                                             LinkOptionsOf(project));
  }
  std::vector<SourceFile> files(inputs.begin(), inputs.end());
  // The option names only a file that has no name of its own.
  if (!request.options.file_name.empty()) files.front().name = {};
  return project.line_markers ? ParsePreprocessed(files.front(), request.parse_options)
                              : Program::ParseFiles(files, request.parse_options);
}

void TranslateWgsl(Translation& translation) {
  const Request& request = translation.request;
  const Program program = ReadProgram(translation.inputs, request);
  translation.diagnostics.assign(program.diagnostics().begin(), program.diagnostics().end());
  if (!request.project.features.empty() && !IsWesl(translation.inputs.front().name, request)) {
    for (const Feature& feature : LinkOptionsOf(request.project).features) {
      translation.diagnostics.push_back(
          {Severity::kWarning,
           "unused-feature",
           "the feature '" + feature.name + "' is set, but never tested",
           {},
           {{"only WESL has features; give --wesl"}}});
    }
  }
  if (program.ok() && RunLints(program, translation))
    request.format->from_program(program, translation);
}

}  // namespace umber::cli
