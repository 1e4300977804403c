// SPDX-License-Identifier: Apache-2.0
//
// Any bytes as a WESL project. Each `//! file PATH` starts a file, and the first is the root.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "fuzzers/fuzzer.h"
#include "umber/generate.h"
#include "umber/project.h"

namespace umber::fuzz {
namespace {

std::vector<SourceFile> SplitIntoFiles(std::string_view input) {
  constexpr std::string_view kMarker = "//! file ";
  std::vector<SourceFile> files;
  if (input.find(kMarker) == std::string_view::npos) return {{"app/main.wesl", input}};
  for (size_t at = input.find(kMarker); at != std::string_view::npos;) {
    const size_t begin = at + kMarker.size();
    at = input.find(kMarker, begin);
    const std::string_view part = input.substr(begin, at - begin);
    const size_t end = std::min(part.find('\n'), part.size());
    files.push_back({part.substr(0, end), part.substr(end)});
  }
  return files;
}

// Every word in capitals, on or off by a bit of `choice`.
LinkOptions ChooseOptions(std::string_view input, size_t choice) {
  LinkOptions options = {.constants = {{"COUNT", "4"}}};
  for (const absl::string_view word :
       absl::StrSplit(absl::string_view(input.data(), input.size()), absl::ByAnyChar("()!&| "),
                      absl::SkipEmpty())) {
    if (word[0] < 'A' || word[0] > 'Z' || options.features.size() == 32) continue;
    options.features.push_back({std::string(word), (choice >> word[0] % 8 & 1) != 0});
  }
  return options;
}

void CheckLink(const Program& program) {
  const auto is_error = [](const Diagnostic& each) { return each.severity == Severity::kError; };
  Require(program.ok() == std::ranges::none_of(program.diagnostics(), is_error),
          "a failure has an error, and a success none");
  const std::string printed = FormatDiagnostics(program.diagnostics());
  const std::vector<SourceFile> files = program.files();
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    Require(diagnostic.code != "internal-error", "no error is internal", printed);
    const auto holds_it = [&](const SourceFile& file) {
      return file.name == diagnostic.file && diagnostic.range.end.offset <= file.text.size();
    };
    Require(diagnostic.range.start.line == 0 || std::ranges::any_of(files, holds_it),
            "a diagnostic lies in its file", printed);
  }
  if (!program.ok()) return;
  const Program again = Program::Parse(program.source());
  Require(again.ok(), "a linked module is valid WGSL",
          std::string(program.source()) + FormatDiagnostics(again.diagnostics()));
}

}  // namespace

// The mutator knows no WESL.
const bool kReadsWgsl = false;

void Fuzz(std::string_view input) {
  const std::vector<SourceFile> files = SplitIntoFiles(input);
  const ProjectOptions options = {
      {.memory_budget = kMemoryBudget, .keep_syntax = input.size() % 2 == 0},
      input.size() % 3 == 0};
  const Project project(files, options);
  CheckLink(project.Link(files[0].name, ChooseOptions(input, 0)));

  const LinkOptions features = ChooseOptions(input, input.size());
  const Program second = project.Link(files[0].name, features);
  CheckLink(second);
  const Program alone = Project(files, options).Link(files[0].name, features);
  Require(second.source() == alone.source() &&
              FormatDiagnostics(second.diagnostics()) == FormatDiagnostics(alone.diagnostics()),
          "a link does not depend on those before it");

  // Running out of memory may happen at any allocation.
  const Program starved =
      Project(files, {{.memory_budget = input.size() * 97}, options.line_markers})
          .Link(files[0].name, features);
  Require(starved.ok() || !starved.diagnostics().empty(), "a failure has an error");
  CheckLink(ParsePreprocessed(files[0], options.parse));
}

}  // namespace umber::fuzz
