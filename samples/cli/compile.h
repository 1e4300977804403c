// SPDX-License-Identifier: Apache-2.0
//
// One input, from its file to its output files.
#ifndef SAMPLES_CLI_COMPILE_H_
#define SAMPLES_CLI_COMPILE_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "samples/cli/request.h"
#include "samples/cli/translation.h"
#include "umber/diagnostic.h"

namespace umber::cli {

struct Outcome {
  ExitCode code = ExitCode::kOk;
  std::vector<Diagnostic> diagnostics;  // Each names its file.
};

// Hears of each file before it is written, and may refuse it by throwing CallError.
using ClaimPath = std::function<void(const std::string& path)>;

// For a pipeline from two files, it reads the request's `fragment_input` too.
Outcome CompileFile(const std::string& input, const std::string& output, const Request& request,
                    const ClaimPath& claim = {});

// Where an artifact goes that is not the only one, if the output is called `output`.
std::string ArtifactPath(const Artifact& artifact, std::string_view output);

// `name` is for the diagnostics that name no file.
Outcome Report(std::vector<Diagnostic> diagnostics, std::string_view name);

// A fault that has no place in a source. `subject` is a file's name, or the command's.
Outcome ReportCallError(std::string_view subject, std::string message);

// To standard error, in the requested style. In JSON each call prints one array.
void PrintDiagnostics(std::span<const Diagnostic> diagnostics, const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_COMPILE_H_
