// SPDX-License-Identifier: Apache-2.0
//
// What a run tells its user: diagnostics, and an exit code.
#ifndef SAMPLES_CLI_REPORT_H_
#define SAMPLES_CLI_REPORT_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "samples/cli/request.h"
#include "umber/diagnostic.h"

namespace umber::cli {

struct Outcome {
  ExitCode code = ExitCode::kOk;
  std::vector<Diagnostic> diagnostics;  // Each names its file.
};

// The diagnostic that stands for a CallError.
Diagnostic CallDiagnostic(std::string message);

// Finds the exit code that the diagnostics call for, and gives `name` to those that name no file.
Outcome Report(std::vector<Diagnostic> diagnostics, std::string_view name);

// A fault that has no place in a source. `subject` is a file's name, or the command's.
Outcome ReportCallError(std::string_view subject, std::string message);

// To standard error, in the requested style. In JSON each call prints one array.
void PrintDiagnostics(std::span<const Diagnostic> diagnostics, const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_REPORT_H_
