// SPDX-License-Identifier: Apache-2.0
//
// Errors, warnings and their places in the source, as data and as text.
#ifndef UMBER_DIAGNOSTIC_H_
#define UMBER_DIAGNOSTIC_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/export.h"

namespace umber {

enum class Severity : uint8_t { kError, kWarning, kInfo };

// A point in a file. `line` is 0 where a diagnostic has no place, as for a wrong option.
struct Position {
  uint32_t line = 0;          // From 1, by WGSL's line breaks.
  uint32_t column = 0;        // From 1, in code points.
  uint32_t offset = 0;        // From 0, in bytes.
  uint32_t utf16_column = 0;  // From 1; WebGPU's `linePos`.
  uint32_t utf16_offset = 0;  // From 0; WebGPU's `offset`.
};

// From `start` up to, but not including, `end`.
struct Range {
  Position start;
  Position end;
};

// The line at the start of a range, which `FormatDiagnostics` shows.
struct Excerpt;

// A further place or fact that explains a diagnostic.
struct Note {
  std::string message;
  Range range;
  std::string file = {};
  std::shared_ptr<const Excerpt> excerpt = {};
};

// An edit that probably mends the fault.
struct Fix {
  Range range;
  std::string replacement;
  std::string file = {};
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string code;  // Stable, and listed in docs/diagnostics.md. The message's wording may change.
  std::string message;
  Range range;
  std::vector<Note> notes;
  std::optional<Fix> fix;
  std::string file = {};  // The name of the file that `range` is in, if it has one.
  std::shared_ptr<const Excerpt> excerpt = {};
};

enum class DiagnosticStyle : uint8_t {
  kPlain,  // FILE:LINE:COLUMN: error: ..., the source line and a caret.
  kColor,  // The same, with ANSI colours.
  kJson,   // An array of objects; see docs/diagnostics.md.
};

// Renders diagnostics, which need not all be about one program. Empty if memory runs out.
UMBER_API std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics,
                                        DiagnosticStyle style = DiagnosticStyle::kPlain);

// The same, where `file` names the file that has no name. `source` is its text, and gives the lines
// for diagnostics that the caller has made or moved. If it is empty, no line of that file is shown.
UMBER_API std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics,
                                        std::string_view file, std::string_view source,
                                        DiagnosticStyle style = DiagnosticStyle::kPlain);

}  // namespace umber

#endif  // UMBER_DIAGNOSTIC_H_
