// SPDX-License-Identifier: Apache-2.0
//
// The umber command. It uses the public API alone; docs/command-line.md is its manual.
#include <new>

#include "samples/cli/batch.h"
#include "samples/cli/compile.h"
#include "samples/cli/files.h"
#include "samples/cli/flags.h"
#include "samples/cli/project/ledger.h"
#include "samples/cli/report.h"

namespace umber::cli {
namespace {

ExitCode Finish(const Outcome& outcome, const Request& request) {
  PrintDiagnostics(outcome.diagnostics, request);
  return outcome.code;
}

// For one input that may read other files, or that needs a depfile.
Outcome CompileWithLedger(const Request& request) {
  Ledger ledger(request);
  Outcome outcome = CompileFile(request.inputs.front(), request.output, request,
                                [&](const std::string& path) { ledger.Claim(path); });
  try {
    if (outcome.code == ExitCode::kOk) ledger.WriteDepfile();
  } catch (const CallError& error) {
    outcome.code = ExitCode::kWrongCall;
    outcome.diagnostics.push_back(ReportCallError("umber", error.what()).diagnostics.front());
  }
  return outcome;
}

ExitCode CompileAll(const Request& request) {
  const ProjectRequest& project = request.project;
  if (request.inputs.size() > 1 || !request.output_dir.empty() || !project.variants.empty()) {
    return CompileBatch(request);
  }
  if (project.workspace != nullptr || !project.depfile.empty())
    return Finish(CompileWithLedger(request), request);
  return Finish(CompileFile(request.inputs.front(), request.output, request), request);
}

ExitCode Run(int argc, char** argv) {
  PrepareStandardStreams();
  Request request;
  try {
    return RunWithFlags(argc, argv, request, CompileAll);
  } catch (const CallError& error) {
    return Finish(ReportCallError("umber", error.what()), request);
  } catch (const std::bad_alloc&) {
    return Finish(ReportCallError("umber", "out of memory"), request);
  }
}

}  // namespace
}  // namespace umber::cli

int main(int argc, char** argv) { return static_cast<int>(umber::cli::Run(argc, argv)); }
