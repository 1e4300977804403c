// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/compile.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "samples/cli/files.h"
#include "samples/cli/tables.h"

namespace umber::cli {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr size_t kMaxInputSize = size_t{256} << 20;

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

constexpr std::pair<Stage, std::string_view> kStageExtensions[] = {
    {Stage::kVertex, ".vert"}, {Stage::kFragment, ".frag"}, {Stage::kCompute, ".comp"}};

std::string_view ExtensionOfStage(Stage wanted) {
  for (const auto& [stage, extension] : kStageExtensions) {
    if (stage == wanted) return extension;
  }
  return {};
}

bool NamesStage(std::string_view wanted) {
  return std::ranges::any_of(kStageExtensions,
                             [&](const auto& row) { return row.second == wanted; });
}

DiagnosticStyle ChooseStyle(const Request& request) {
  if (request.json_diagnostics) return DiagnosticStyle::kJson;
  const bool color = request.color == ColorMode::kAuto
                         ? isatty(STDERR_FILENO) != 0 && Environment("NO_COLOR").empty() &&
                               Environment("TERM") != "dumb"
                         : request.color == ColorMode::kOn;
  return color ? DiagnosticStyle::kColor : DiagnosticStyle::kPlain;
}

void WriteToStream(std::span<const Artifact> artifacts, const Destination& stream,
                   const Format& format) {
  if (!artifacts.front().words.empty()) {
    if (stream.IsTerminal()) {
      throw CallError("SPIR-V is not for a terminal; give --output-name or --format spvasm");
    }
    if (artifacts.size() > 1 && !stream.IsNull()) {
      throw CallError("several binaries cannot share a stream; give --entry-point, or a file");
    }
  }
  if (artifacts.size() == 1) return OutputFiles().Write(stream, artifacts.front().bytes());
  // In one piece, since the reader of a named pipe stops when it is first closed.
  std::string text;
  for (const Artifact& artifact : artifacts) {
    if (!format.comment.empty() && !artifact.entry_point.empty()) {
      text.append(format.comment).append(" Entry point: ").append(artifact.entry_point) += '\n';
    }
    text += artifact.text;
  }
  OutputFiles().Write(stream, text);
}

void WriteArtifacts(std::span<const Artifact> artifacts, const std::string& output,
                    const FileContents& input, const Request& request, const ClaimPath& claim) {
  if (artifacts.empty()) return;
  const bool whole_name = artifacts.size() == 1 && artifacts.front().suffix.empty();
  const Destination named = whole_name ? Destination::Find(output) : Destination::FindStem(output);
  if (named.kind == Destination::Kind::kStream) {
    return WriteToStream(artifacts, named, *request.format);
  }

  OutputFiles files;
  for (const Artifact& artifact : artifacts) {
    Destination destination =
        whole_name ? named : Destination::Find(ArtifactPath(artifact, output));
    const bool is_input = destination.identity == input.identity;
    if (destination.kind == Destination::Kind::kOldFile &&
        (is_input || destination.identity == request.options_file)) {
      throw CallError("the output '" + destination.path + "' would replace the " +
                      (is_input ? "input" : "options file"));
    }
    if (claim) claim(destination.path);
    files.Write(std::move(destination), artifact.bytes());
  }
  files.Commit();
}

}  // namespace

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

std::string ArtifactPath(const Artifact& artifact, std::string_view output) {
  std::string_view extension = SplitPath(output).extension;
  std::string path(output.substr(0, output.size() - extension.size()));
  // GLSL's tools take the stage from the extension.
  if (const std::string_view own = ExtensionOfStage(artifact.stage);
      !own.empty() && NamesStage(extension)) {
    extension = own;
  }
  if (!artifact.entry_point.empty()) path.append(".").append(artifact.entry_point);
  return path.append(extension).append(artifact.suffix);
}

Outcome CompileFile(const std::string& input, const std::string& output, const Request& request,
                    const ClaimPath& claim) {
  const std::string_view name = input == "-" ? "<stdin>" : std::string_view(input);
  try {
    const FileContents contents = ReadFile(input, kMaxInputSize);
    std::string_view source = contents.bytes();
    if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());

    const SourceFile file = {name, source};
    Translation translation = Translate({&file, 1}, request);
    try {
      WriteArtifacts(translation.artifacts, output, contents, request, claim);
    } catch (const CallError& error) {
      translation.Fail("command-line", error.what());
    }
    return Report(std::move(translation.diagnostics), name);
  } catch (const CallError& error) {
    return ReportCallError(name, error.what());
  } catch (const std::bad_alloc&) {
    return ReportCallError(name, "out of memory");
  }
}

Outcome ReportCallError(std::string_view subject, std::string message) {
  return Report({{Severity::kError, "command-line", std::move(message)}}, subject);
}

void PrintDiagnostics(std::span<const Diagnostic> diagnostics, const Request& request) {
  if (diagnostics.empty() && !request.json_diagnostics) return;
  WriteStandardError(FormatDiagnostics(diagnostics, ChooseStyle(request)));
}

}  // namespace umber::cli
