// SPDX-License-Identifier: Apache-2.0
//
// The translation of one module in memory, from the bytes of its files to those of its outputs.
#ifndef SAMPLES_CLI_TRANSLATION_H_
#define SAMPLES_CLI_TRANSLATION_H_

#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "samples/cli/request.h"
#include "umber/diagnostic.h"
#include "umber/generate.h"

namespace umber::cli {

// The contents of one output file.
struct Artifact {
  std::string_view bytes() const {
    if (words.empty()) return text;
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
  }

  std::string text;
  std::vector<uint32_t> words;
  std::string entry_point;     // Set where there are several: it goes before OUT's extension.
  std::string_view suffix;     // Set where a format has several files: it goes after OUT.
  Stage stage = Stage::kNone;  // Of the code of one entry point.
};

// One module on its way to one format.
struct Translation {
  bool failed() const;
  void Fail(std::string code, std::string message);

  // Takes the diagnostics of a result from the library, and returns whether it is `ok`.
  bool Keep(const auto& result) {
    if (!result.ok && result.diagnostics.empty()) throw std::bad_alloc();
    diagnostics.insert(diagnostics.end(), result.diagnostics.begin(), result.diagnostics.end());
    return result.ok;
  }

  // The outputs of `GenerateAll`, with their diagnostics kept, and validated if that is asked for.
  std::vector<Output> GenerateEach(const Program& program);
  // `outputs` has one for each entry point. Those that were not tried are left out.
  void AddArtifacts(const Program& program, std::vector<Output> outputs);
  void ValidateIfAsked(const Output& output);
  // Checks each entry point alone against the request's layout and limits.
  void CheckLayoutsIfAsked(const Program& program);
  // Sets `reflection`. `outputs` is empty, or has one for each entry point.
  void DescribeIfAsked(const Program& program, std::span<const Output> outputs);

  const Request& request;
  std::span<const SourceFile> inputs;  // The first is the one that the user named.
  Options options;                     // The request's, with this format's target.
  std::vector<Diagnostic> diagnostics;
  std::vector<Artifact> artifacts;
  std::string reflection;                // For --reflection.
  std::optional<Program> stage_program;  // Kept only for a stage of a pipeline.
};

// For the library's calls whose result is empty only when memory runs out.
template <typename Result>
Result NotEmpty(Result result) {
  if (result.empty()) throw std::bad_alloc();
  return result;
}

// Each input is a binary, or text with no byte order mark. May throw CallError and std::bad_alloc.
Translation Translate(std::span<const SourceFile> inputs, const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_TRANSLATION_H_
