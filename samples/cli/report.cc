// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/report.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "samples/cli/files.h"

namespace umber::cli {
namespace {

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

DiagnosticStyle ChooseStyle(const Request& request) {
  if (request.json_diagnostics) return DiagnosticStyle::kJson;
  const bool color =
      request.color == ColorMode::kAuto
          ? ErrorsGoToTerminal() && Environment("NO_COLOR").empty() && Environment("TERM") != "dumb"
          : request.color == ColorMode::kOn;
  return color ? DiagnosticStyle::kColor : DiagnosticStyle::kPlain;
}

}  // namespace

Diagnostic CallDiagnostic(std::string message) {
  return {Severity::kError, "command-line", std::move(message)};
}

Outcome Report(std::vector<Diagnostic> diagnostics, std::string_view name) {
  Outcome outcome = {.diagnostics = std::move(diagnostics)};
  for (Diagnostic& diagnostic : outcome.diagnostics) {
    const auto give_name = [&](auto& item) {
      if (item.file.empty()) item.file = name;
    };
    give_name(diagnostic);
    std::ranges::for_each(diagnostic.notes, give_name);
    if (diagnostic.fix) give_name(*diagnostic.fix);
    if (diagnostic.severity != Severity::kError) continue;
    const bool call = diagnostic.code == "command-line" || diagnostic.code == "invalid-option";
    outcome.code = std::max(outcome.code, call ? ExitCode::kWrongCall : ExitCode::kWrongShader);
  }
  return outcome;
}

Outcome ReportCallError(std::string_view subject, std::string message) {
  return Report({CallDiagnostic(std::move(message))}, subject);
}

void PrintDiagnostics(std::span<const Diagnostic> diagnostics, const Request& request) {
  if (diagnostics.empty() && !request.json_diagnostics) return;
  WriteStandardError(FormatDiagnostics(diagnostics, ChooseStyle(request)));
}

}  // namespace umber::cli
