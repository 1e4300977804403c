// SPDX-License-Identifier: Apache-2.0
//
// umber-format: formats WGSL and WESL files. docs/formatter.md is its manual.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "samples/cli/files.h"
#include "samples/cli/request.h"
#include "samples/format/editor_config.h"
#include "umber/format.h"
#include "umber/version.h"

namespace umber::cli {
namespace {

namespace fs = std::filesystem;

struct FormatRequest {
  std::vector<std::string> inputs;
  std::string stdin_name = "stdin.wgsl";
  bool in_place = false;
  bool check = false;
  std::optional<uint32_t> width;
  std::optional<uint32_t> indent;
};

// A folder stands for the shaders under it, but for those in hidden folders and `node_modules`.
std::vector<std::string> FilesOf(const std::string& input) {
  if (input == "-" || !fs::is_directory(ToPath(input))) return {input};
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator at(ToPath(input)), end; at != end; ++at) {
    const fs::path& path = at->path();
    if (path.filename().string().starts_with('.') || path.filename() == "node_modules") {
      at.disable_recursion_pending();
    } else if (at->is_regular_file() &&
               (path.extension() == ".wgsl" || path.extension() == ".wesl")) {
      files.push_back(path.generic_string());
    }
  }
  std::ranges::sort(files);
  return files;
}

ExitCode FormatOne(const std::string& path, const FormatRequest& request) {
  const std::string name = path == "-" ? "<stdin>" : path;
  FormatStyle style = StyleOf(ToPath(path == "-" ? request.stdin_name : path));
  style.width = request.width.value_or(style.width);
  style.indent = request.indent.value_or(style.indent);
  if (request.indent) style.tabs = false;

  const FileContents contents = ReadFile(path, kMostFileBytes);
  Formatted formatted = FormatSource({name, contents.bytes()}, style);
  if (!formatted.ok) {
    for (Diagnostic& diagnostic : formatted.diagnostics) diagnostic.file = name;
    WriteStandardError(FormatDiagnostics(formatted.diagnostics));
    const bool is_call =
        formatted.diagnostics.empty() || formatted.diagnostics[0].code == "invalid-option";
    return is_call ? ExitCode::kWrongCall : ExitCode::kWrongShader;
  }
  const bool differs = formatted.text != contents.bytes();
  if (request.check) {
    if (differs) WriteStandardError(name + ": not formatted\n");
    return differs ? ExitCode::kWrongShader : ExitCode::kOk;
  }
  if (!request.in_place || path == "-") {
    WriteStandardOutput(formatted.text);
  } else if (differs) {
    WriteOneFile(Destination::Find(path), formatted.text);
  }
  return ExitCode::kOk;
}

// Runs `work`, and reports what it throws against `subject`.
ExitCode Guard(const std::string& subject, auto work) {
  try {
    return work();
  } catch (const std::exception& error) {
    WriteStandardError(subject + ": error: " + error.what() + "\n");
    return ExitCode::kWrongCall;
  }
}

ExitCode FormatAll(int argc, char** argv) {
  FormatRequest request;
  CLI::App app("Formats WGSL and WESL.", "umber-format");
  app.set_version_flag("--version", "umber-format " UMBER_VERSION);
  app.add_option("inputs", request.inputs, "Files, folders, or - for standard input")->required();
  CLI::Option* in_place = app.add_flag("-i,--in-place", request.in_place, "Rewrite the files");
  app.add_flag("--check", request.check, "Only name the files that would change")
      ->excludes(in_place);
  app.add_option("--width", request.width, "The columns of a line (100)");
  app.add_option("--indent", request.indent, "The spaces of one level (4)");
  app.add_option("--stdin-name", request.stdin_name, "The path of -, for .editorconfig");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kOk : ExitCode::kWrongCall;
  }

  std::vector<std::string> files;
  for (const std::string& input : request.inputs) {
    const std::vector<std::string> found = FilesOf(input);
    files.insert(files.end(), found.begin(), found.end());
  }
  if (files.size() > 1 && !request.in_place && !request.check) {
    throw CallError("several files need -i or --check");
  }
  ExitCode code = ExitCode::kOk;
  for (const std::string& file : files) {
    code = std::max(code, Guard(file, [&] { return FormatOne(file, request); }));
  }
  return code;
}

}  // namespace
}  // namespace umber::cli

int main(int argc, char** argv) {
  umber::cli::PrepareStandardStreams();
  const auto work = [&] { return umber::cli::FormatAll(argc, argv); };
  return static_cast<int>(umber::cli::Guard("umber-format", work));
}
