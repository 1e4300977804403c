// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/lints.h"

#include <algorithm>
#include <string>
#include <vector>

#include "samples/cli/files.h"
#include "samples/cli/inputs/spirv.h"
#include "samples/cli/inputs/wgsl.h"
#include "samples/cli/project/project_flags.h"
#include "umber/lint.h"

namespace umber::cli {
namespace {

constexpr size_t kMostFixedBytes = size_t{32} << 20;
// A fix may let the compiler see further errors, which have fixes in their turn.
constexpr int kMostFixRounds = 256;

// Returns how many it has applied. A fix that touches one of those waits for the next round.
size_t ApplySureFixes(const Program& program, const std::string& name, std::string& text) {
  std::vector<const Fix*> fixes;
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    if (HasSureFix(diagnostic) && diagnostic.fix->file == name) fixes.push_back(&*diagnostic.fix);
  }
  std::ranges::sort(fixes, std::greater(), [](const Fix* fix) { return fix->range.start.offset; });
  const bool has_crlf = text.find("\r\n") != std::string::npos;
  size_t count = 0;
  size_t limit = text.size() + 1;
  for (const Fix* fix : fixes) {
    if (fix->range.end.offset >= limit) continue;
    std::string replacement = fix->replacement;
    if (has_crlf && replacement.ends_with(";\n")) replacement.insert(replacement.size() - 1, "\r");
    limit = fix->range.start.offset;
    text.replace(limit, fix->range.end.offset - limit, replacement);
    ++count;
  }
  return count;
}

void FixFile(const std::string& name, Request request) {
  if (name == "-") throw CallError("--fix needs files, not standard input");
  const FileContents contents = ReadFile(name, kMostFixedBytes);
  if (IsSpirv({name, contents.bytes()})) return;
  std::string text(contents.text());
  const std::string mark(contents.bytes().substr(0, contents.size - text.size()));
  request.inputs = {name};
  request.options.file_name.clear();
  size_t total = 0;
  for (int round = 0; round < kMostFixRounds; ++round) {
    FinishProjectFlags(request);  // A workspace keeps what it has parsed, so this makes a new one.
    const SourceFile file = {name, text};
    const size_t count = ApplySureFixes(ReadProgram({&file, 1}, request), name, text);
    if (count == 0) break;
    total += count;
  }
  if (total == 0) return;
  WriteOneFile(Destination::Find(name), mark + text);
  if (request.json_diagnostics) return;
  WriteStandardError(name + ": applied " + std::to_string(total) +
                     (total == 1 ? " fix\n" : " fixes\n"));
}

}  // namespace

void AddLintFlags(Flags& flags, Request& request) {
  flags.AddList("-W", "NAME", request.lints,
                "Turn on a lint; -Wall turns on all, and -Werror fails on any warning");
  flags.AddSwitch("--fix", request.fix, "First apply the sure fixes to the input files");
}

void FinishLintFlags(Request& request) {
  request.warnings_are_errors = std::erase(request.lints, "error") != 0;
  for (const std::string& name : request.lints) {
    if (name == "all" || std::ranges::count(LintNames(), name) != 0) continue;
    std::string message = "there is no lint '" + name + "'; -W takes all, error";
    for (const std::string_view known : LintNames()) message.append(", ").append(known);
    throw CallError(message);
  }
  if (!request.fix) return;
  if (request.project.line_markers) throw CallError("--fix cannot mend a preprocessor's output");
  for (const std::string& input : request.inputs) FixFile(input, request);
  if (!request.pipeline.fragment_input.empty()) FixFile(request.pipeline.fragment_input, request);
}

bool RunLints(const Program& program, Translation& translation) {
  const Request& request = translation.request;
  if (!request.lints.empty() && !translation.Keep(Lint(program, request.lints))) return false;
  if (!request.warnings_are_errors) return true;
  for (Diagnostic& diagnostic : translation.diagnostics) {
    // One input need not test a feature that is meant for another.
    if (diagnostic.severity == Severity::kWarning && diagnostic.code != "unused-feature") {
      diagnostic.severity = Severity::kError;
    }
  }
  return !translation.failed();
}

}  // namespace umber::cli
