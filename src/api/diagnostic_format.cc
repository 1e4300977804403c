// SPDX-License-Identifier: Apache-2.0
//
// Diagnostics as text for a terminal, and as JSON. The source, the messages that quote it and the
// file's name are all untrusted, so none of them reaches a terminal as it is.
#include <algorithm>
#include <iterator>
#include <optional>

#include "src/base/excerpt.h"
#include "src/base/json_writer.h"
#include "src/base/out_of_memory.h"
#include "src/base/utf8.h"
#include "umber/diagnostic.h"

namespace umber {
namespace {

constexpr size_t kTabWidth = 4;
constexpr std::string_view kEllipsis = "...";

constexpr std::string_view kAnsiBold = "\x1B[1m";
constexpr std::string_view kAnsiGreen = "\x1B[1;32m";
constexpr std::string_view kAnsiCyan = "\x1B[1;36m";
constexpr std::string_view kAnsiReset = "\x1B[0m";

struct SeverityStyle {
  std::string_view name;
  std::string_view color;
};

SeverityStyle StyleOf(Severity severity) {
  switch (severity) {
    case Severity::kError: return {"error", "\x1B[1;31m"};
    case Severity::kWarning: return {"warning", "\x1B[1;35m"};
    case Severity::kInfo: break;
  }
  return {"info", kAnsiCyan};
}

// The cells that a terminal gives a character.
size_t DisplayWidth(char32_t c) {
  // Each entry starts a run of equal widths, and is `first code point << 2 | width`.
  static constexpr uint32_t kRuns[] = {
#include "src/api/width_table.inc"
  };
  return std::upper_bound(std::begin(kRuns), std::end(kRuns), (c << 2) | 3)[-1] & 3;
}

// Appends the first character of `text`, or a stand-in for it. Returns how many bytes it read.
size_t AppendVisible(std::string& out, std::string_view text) {
  const Utf8Character character = DecodeUtf8(text);
  const bool visible = character.valid && !IsControlCharacter(character.code_point);
  out += visible ? text.substr(0, character.size) : "\xEF\xBF\xBD";
  return character.size;
}

// What the caller says of the file that has no name.
struct UnnamedFile {
  std::string_view name;
  std::optional<std::string_view> text;

  std::string_view NameFor(std::string_view file) const { return file.empty() ? name : file; }
};

// A note with no place goes under the name of its diagnostic's file.
std::string_view FileOf(const Note& note, const Diagnostic& diagnostic) {
  return note.range.start.line == 0 ? diagnostic.file : note.file;
}

class DiagnosticPrinter {
 public:
  DiagnosticPrinter(UnnamedFile unnamed, bool color) : unnamed_(unnamed), color_(color) {}

  void Print(const Diagnostic& diagnostic) {
    PrintHeading(diagnostic.file, diagnostic.range.start, StyleOf(diagnostic.severity));
    Color(kAnsiBold);
    PrintMessage(diagnostic.message);
    Color(kAnsiReset);
    if (!diagnostic.code.empty()) out_.append(" [").append(diagnostic.code).append("]");
    out_ += '\n';
    PrintLineOf(diagnostic);
    for (const Note& note : diagnostic.notes) {
      PrintHeading(FileOf(note, diagnostic), note.range.start, {"note", kAnsiCyan});
      PrintMessage(note.message);
      out_ += '\n';
      PrintLineOf(note);
    }
  }

  std::string Take() { return std::move(out_); }

 private:
  void Color(std::string_view code) {
    if (color_) out_ += code;
  }

  void PrintHeading(std::string_view file, const Position& position, SeverityStyle style) {
    Color(kAnsiBold);
    file = unnamed_.NameFor(file);
    const bool names_file = !file.empty() || unnamed_.text;
    for (size_t i = 0; i < file.size();) i += AppendVisible(out_, file.substr(i));
    if (position.line != 0) {
      if (names_file) out_ += ':';
      out_ += std::to_string(position.line) + ':' + std::to_string(position.column);
    }
    if (names_file || position.line != 0) out_ += ": ";
    Color(style.color);
    out_.append(style.name).append(": ");
    Color(kAnsiReset);
  }

  // Further lines are indented, so that none can pass for a heading.
  void PrintMessage(std::string_view message) {
    for (size_t i = 0; i < message.size();) {
      if (message[i] != '\n') {
        i += AppendVisible(out_, message.substr(i));
      } else if (++i < message.size()) {
        out_ += "\n  ";
      }
    }
  }

  // The line that a diagnostic or note has kept comes first, as the text that the caller has may be
  // that of a transformed program.
  void PrintLineOf(const auto& item) {
    const size_t start = item.range.start.offset;
    if (item.range.start.line == 0) return;
    const std::optional<std::string_view> text = item.file.empty() ? unnamed_.text : std::nullopt;
    if (item.excerpt != nullptr && item.excerpt->at == start && text != "") {
      PrintExcerpt(*item.excerpt, item.range);
    } else if (text && start <= text->size()) {
      PrintExcerpt(Excerpt::Around(*text, start), item.range);
    }
  }

  void PrintExcerpt(const Excerpt& excerpt, const Range& range) {
    const std::string_view line = excerpt.text;
    if (excerpt.clipped_before) out_ += kEllipsis;
    size_t indent = excerpt.clipped_before ? kEllipsis.size() : 0;
    size_t marked = 0;
    size_t column = indent;
    for (size_t i = 0; i < line.size();) {
      const size_t offset = excerpt.begin + i;
      size_t width = kTabWidth - column % kTabWidth;
      if (line[i] == '\t') {
        out_.append(width, ' ');
        ++i;
      } else {
        const size_t shown = out_.size();
        i += AppendVisible(out_, line.substr(i));
        width = DisplayWidth(DecodeUtf8(std::string_view(out_).substr(shown)).code_point);
      }
      column += width;
      if (offset < range.start.offset) {
        indent += width;
      } else if (offset < range.end.offset) {
        marked += width;
      }
    }
    if (excerpt.clipped_after) out_ += kEllipsis;

    out_.append("\n").append(indent, ' ');
    Color(kAnsiGreen);
    out_.append(std::max<size_t>(marked, 1), '^');
    Color(kAnsiReset);
    out_ += '\n';
  }

  UnnamedFile unnamed_;
  bool color_;
  std::string out_;
};

void WritePosition(JsonWriter& json, const Position& position) {
  json.BeginObject().Member("line", position.line).Member("column", position.column);
  json.Member("offset", position.offset).EndObject();
}

void WriteRange(JsonWriter& json, const Range& range) {
  WritePosition(json.Key("range").BeginObject().Key("start"), range.start);
  WritePosition(json.Key("end"), range.end);
  json.EndObject();
}

void WriteDiagnostic(JsonWriter& json, const Diagnostic& diagnostic, UnnamedFile unnamed) {
  // Where no file has a name of its own, the diagnostic's is that of its notes and its fix.
  const auto write_file = [&](std::string_view file) {
    if (!file.empty() || !diagnostic.file.empty()) json.Member("file", unnamed.NameFor(file));
  };
  json.BeginObject().Member("severity", StyleOf(diagnostic.severity).name);
  json.Member("code", diagnostic.code).Member("message", diagnostic.message);
  json.Member("file", unnamed.NameFor(diagnostic.file));
  WriteRange(json, diagnostic.range);
  json.Key("notes").BeginArray();
  for (const Note& note : diagnostic.notes) {
    json.BeginObject().Member("message", note.message);
    write_file(FileOf(note, diagnostic));
    WriteRange(json, note.range);
    json.EndObject();
  }
  json.EndArray();
  if (diagnostic.fix) {
    json.Key("fix").BeginObject().Member("replacement", diagnostic.fix->replacement);
    write_file(diagnostic.fix->file);
    WriteRange(json, diagnostic.fix->range);
    json.EndObject();
  }
  json.EndObject();
}

std::string Render(std::span<const Diagnostic> diagnostics, UnnamedFile unnamed,
                   DiagnosticStyle style) {
  if (style == DiagnosticStyle::kJson) {
    JsonWriter json;
    json.BeginArray();
    for (const Diagnostic& diagnostic : diagnostics) WriteDiagnostic(json, diagnostic, unnamed);
    return json.EndArray().Take();
  }
  DiagnosticPrinter printer(unnamed, style == DiagnosticStyle::kColor);
  for (const Diagnostic& diagnostic : diagnostics) printer.Print(diagnostic);
  return printer.Take();
}

}  // namespace

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, DiagnosticStyle style) {
  return GuardMemory([&] { return Render(diagnostics, {}, style); });
}

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, std::string_view file,
                              std::string_view source, DiagnosticStyle style) {
  return GuardMemory([&] { return Render(diagnostics, {file, source}, style); });
}

}  // namespace umber
