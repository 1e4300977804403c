// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "absl/strings/str_split.h"
#include "samples/cli/flags.h"
#include "samples/cli/settings.h"
#include "samples/cli/tables.h"
#include "test/file_test/file_case.h"

namespace umber::test {
namespace {

std::string_view SeverityName(Severity severity) {
  if (severity == Severity::kError) return "error";
  return severity == Severity::kWarning ? "warning" : "info";
}

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

size_t CountOccurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + part.size())) {
    ++count;
  }
  return count;
}

bool IsAt(const auto& item, const FileCase::Expectation& expected) {
  // A run with the option `file_name` leaves the first file with no name.
  return item.range.start.line == expected.line &&
         (item.file.empty() || item.file == expected.file);
}

bool Meets(const Diagnostic& diagnostic, const FileCase::Expectation& expected) {
  if (expected.kind == "fix") {
    return diagnostic.fix && diagnostic.fix->replacement == expected.text &&
           IsAt(*diagnostic.fix, expected);
  }
  if (expected.kind == "note") {
    return std::any_of(diagnostic.notes.begin(), diagnostic.notes.end(), [&](const Note& note) {
      // A note with no place is written beside its diagnostic.
      return (IsAt(note, expected) || (note.range.start.line == 0 && IsAt(diagnostic, expected))) &&
             Contains(note.message, expected.text);
    });
  }
  return SeverityName(diagnostic.severity) == expected.kind && diagnostic.code == expected.code &&
         IsAt(diagnostic, expected) && Contains(diagnostic.message, expected.text);
}

void ApplyFlags(const FileCase::Run& run, cli::Request& request) {
  std::vector<std::string> words =
      absl::StrSplit("umber - --format " + run.format + ' ' + run.flags, ' ', absl::SkipEmpty());
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) arguments.push_back(word.data());
  cli::RunWithFlags(static_cast<int>(arguments.size()), arguments.data(), request,
                    [](const cli::Request&) { return cli::ExitCode::kOk; });
}

class CaseRunner {
 public:
  explicit CaseRunner(const FileCase& file_case)
      : case_(file_case), failures_(file_case.syntax_errors) {}

  std::vector<std::string> Run() {
    if (!case_.says_ok && case_.expectations.empty() && case_.runs.empty()) {
      Fail(case_.line, "the case expects nothing; say '//! ok'");
    }
    if (case_.says_ok && !case_.expectations.empty()) {
      Fail(case_.line, "the case says 'ok', and expects a diagnostic too");
    }
    if (case_.runs.empty()) Translate({.format = "none", .line = case_.line});
    for (const FileCase::Run& run : case_.runs) Translate(run);
    MatchDiagnostics();
    return std::move(failures_);
  }

 private:
  void Fail(uint32_t line, const std::string& message) {
    failures_.push_back("line " + std::to_string(line) + ": " + message);
  }

  void Translate(const FileCase::Run& run) {
    cli::Request request = {.format = cli::FindFormat(run.format)};
    if (request.format == nullptr) return Fail(run.line, "unknown format " + run.format);
    request.validate = run.format == "spirv" || run.format == "spvasm" || run.format == "wgsl";
    try {
      if (!run.options.empty()) cli::ApplyOptionsJson(run.options, "options", request);
      if (!run.flags.empty()) ApplyFlags(run, request);
      std::vector<SourceFile> files;
      files.reserve(case_.files.size());
      for (const auto& [name, source] : case_.files) files.push_back({name, source});
      const cli::Translation translation = cli::Translate(files, request);
      KeepNew(translation.diagnostics);
      std::string output;
      for (const cli::Artifact& artifact : translation.artifacts) output += artifact.text;
      // A binary has no text either, so `check-not` would pass whatever it held.
      if (output.empty() && !run.checks.empty()) return Fail(run.line, "there is no text to check");
      CheckOutput(run, output);
    } catch (const cli::CallError& error) {
      Fail(run.line, error.what());
    }
  }

  // What several runs report is expected once.
  void KeepNew(const std::vector<Diagnostic>& diagnostics) {
    const size_t earlier = diagnostics_.size();
    for (const Diagnostic& diagnostic : diagnostics) {
      const auto same = [&](const Diagnostic& other) {
        return other.message == diagnostic.message && other.file == diagnostic.file &&
               other.range.start.offset == diagnostic.range.start.offset;
      };
      if (std::none_of(diagnostics_.data(), diagnostics_.data() + earlier, same)) {
        diagnostics_.push_back(diagnostic);
      }
    }
  }

  void CheckOutput(const FileCase::Run& run, const std::string& output) {
    const size_t earlier = failures_.size();
    size_t position = 0;
    for (const auto& [text, count, line] : run.checks) {
      if (count) {
        const size_t found = CountOccurrences(output, text);
        if (found != *count) Fail(line, "found " + std::to_string(found) + " times: " + text);
      } else if (const size_t at = output.find(text, position); at != std::string::npos) {
        position = at + text.size();
      } else {
        Fail(line, (Contains(output, text) ? "out of order: " : "not found: ") + text);
      }
    }
    if (failures_.size() > earlier) Fail(run.line, "the output was:\n" + output);
  }

  void MatchDiagnostics() {
    std::vector<bool> matched(diagnostics_.size());
    for (const FileCase::Expectation& expected : case_.expectations) {
      const bool whole = !expected.code.empty();
      size_t i = 0;
      while (i < matched.size() && ((whole && matched[i]) || !Meets(diagnostics_[i], expected))) {
        ++i;
      }
      if (i == matched.size()) {
        Fail(expected.line,
             "missing " + expected.kind + " " + expected.code + ": " + expected.text);
      } else if (whole) {
        matched[i] = true;
      }
    }
    for (size_t i = 0; i < matched.size(); ++i) {
      if (matched[i]) continue;
      Fail(diagnostics_[i].range.start.line,
           "unexpected " + FormatDiagnostics({&diagnostics_[i], 1}));
    }
  }

  const FileCase& case_;
  std::vector<std::string> failures_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace

std::vector<std::string> RunFileCase(const FileCase& file_case) {
  return CaseRunner(file_case).Run();
}

}  // namespace umber::test
