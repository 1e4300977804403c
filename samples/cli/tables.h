// SPDX-License-Identifier: Apache-2.0
//
// What the command reads, what it writes, and its groups of flags. Each is a row of a table in
// tables.cc, and its code is a file of its own in inputs/ or formats/.
#ifndef SAMPLES_CLI_TABLES_H_
#define SAMPLES_CLI_TABLES_H_

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "samples/cli/flags.h"
#include "samples/cli/translation.h"

namespace umber::cli {

struct InputKind {
  bool (*claims)(const SourceFile& input) = nullptr;
  // Takes the translation's inputs to the requested format.
  void (*translate)(Translation& translation) = nullptr;
};

struct Format {
  std::string_view name;
  std::array<std::string_view, 4> extensions;  // --output-dir uses the first.
  Target target = Target::kSpirv;
  std::string_view comment;  // Starts the line that names each entry point in one stream.
  // Called with a valid program.
  void (*from_program)(const Program& program, Translation& translation) = nullptr;
  // Null if the format cannot be made from a SPIR-V binary.
  void (*from_spirv)(std::string_view bytes, Translation& translation) = nullptr;
};

struct FlagGroup {
  std::string_view title;  // In --help.
  void (*add)(Flags& flags, Request& request) = nullptr;
  // If not null, it runs when all flags and the options file are read. It may throw CallError.
  void (*finish)(Request& request) = nullptr;
};

const InputKind& KindOfInput(const SourceFile& input);

// Both return null if there is none.
const Format* FindFormat(std::string_view name);
const Format* FormatOfFile(std::string_view path);

const Format& FormatOfTarget(Target target);
std::string FormatNames();

std::span<const FlagGroup> FlagGroups();

}  // namespace umber::cli

#endif  // SAMPLES_CLI_TABLES_H_
