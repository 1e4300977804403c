// SPDX-License-Identifier: Apache-2.0
//
// The umber command. It uses the public API alone; docs/command-line.md is its manual.
#include <csignal>
#include <new>

#include "samples/cli/batch.h"
#include "samples/cli/compile.h"
#include "samples/cli/files.h"
#include "samples/cli/flags.h"

namespace umber::cli {
namespace {

ExitCode Finish(const Outcome& outcome, const Request& request) {
  PrintDiagnostics(outcome.diagnostics, request);
  return outcome.code;
}

ExitCode CompileAll(const Request& request) {
  if (request.inputs.size() > 1 || !request.output_dir.empty()) return CompileBatch(request);
  return Finish(CompileFile(request.inputs.front(), request.output, request), request);
}

ExitCode Run(int argc, char** argv) {
  // A closed pipe and a file past its size limit then fail like any other write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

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
