// SPDX-License-Identifier: Apache-2.0
//
// The table of output formats, and the translation of one input in memory.
#ifndef SAMPLES_CLI_FORMATS_H_
#define SAMPLES_CLI_FORMATS_H_

#include <cstdint>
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
  std::string entry_point;  // Set where there are several: it goes before OUT's extension.
  std::string_view suffix;  // Set where a format has several files: it goes after OUT.
};

// One input on its way to one format.
struct Translation {
  bool failed() const;
  void Fail(std::string code, std::string message);

  // Generates each entry point that the request asks for, and keeps the diagnostics. Returns those
  // that succeeded, each with its name in WGSL.
  std::vector<std::pair<std::string_view, Output>> GenerateEach(const Program& program);

  const Request& request;
  Options options;        // The request's, with this format's target and this input's name.
  std::string_view name;  // Of the input.
  std::vector<Diagnostic> diagnostics;
  std::vector<Artifact> artifacts;
};

struct Format {
  std::string_view name;
  std::string_view extensions;  // Each followed by a space. --output-dir uses the first.
  Target target = Target::kSpirv;
  std::string_view comment;  // Starts the line that names each entry point in one stream.
  // Called with a valid program.
  void (*from_wgsl)(const Program& program, Translation& translation) = nullptr;
  // Null if the format cannot be made from a SPIR-V binary.
  void (*from_spirv)(std::string_view bytes, Translation& translation) = nullptr;
};

// Both return null if there is none.
const Format* FindFormat(std::string_view name);
const Format* FormatOfFile(std::string_view path);

std::string FormatNames();

// `input` is WGSL with no byte order mark, or a SPIR-V binary. May throw CallError.
Translation Translate(std::string_view input, std::string_view name, const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FORMATS_H_
