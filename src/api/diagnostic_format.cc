// SPDX-License-Identifier: Apache-2.0
//
// Diagnostics as text for a terminal, and as JSON. The source, the messages that quote it and the
// file's name are all untrusted, so none of them reaches a terminal as it is.
#include <algorithm>
#include <iterator>

#include "src/base/json_writer.h"
#include "src/base/line_break.h"
#include "src/base/out_of_memory.h"
#include "src/base/utf8.h"
#include "umber/diagnostic.h"

namespace umber {
namespace {

constexpr size_t kTabWidth = 4;
// How much of a long line is shown, in bytes, before and after the start of the range.
constexpr size_t kExcerptBefore = 120;
constexpr size_t kExcerptAfter = 160;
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
  // Each entry starts a run of equal widths: its first code point, shifted left by 2, and the
  // width.
  static constexpr uint32_t kRuns[] = {
#include "src/api/width_table.inc"
  };
  return std::upper_bound(std::begin(kRuns), std::end(kRuns), (c << 2) | 3)[-1] & 3;
}

bool IsContinuationByte(char c) { return (c & 0xC0) == 0x80; }

// Appends the first character of `text`, or a stand-in for it. Returns how many bytes it read.
size_t AppendVisible(std::string& out, std::string_view text) {
  const Utf8Character character = DecodeUtf8(text);
  const bool visible = character.valid && !IsControlCharacter(character.code_point);
  out += visible ? text.substr(0, character.size) : "\xEF\xBF\xBD";
  return character.size;
}

// The part of one line that is shown.
struct Excerpt {
  size_t begin = 0;
  size_t end = 0;
  bool clipped_before = false;
  bool clipped_after = false;
};

Excerpt ExcerptAround(std::string_view source, size_t offset) {
  Excerpt excerpt = {offset, offset};
  while (excerpt.begin > 0 && !excerpt.clipped_before) {
    size_t previous = excerpt.begin - 1;
    while (previous > 0 && excerpt.begin - previous < 4 && IsContinuationByte(source[previous])) {
      --previous;
    }
    if (previous + DecodeUtf8(source.substr(previous)).size != excerpt.begin) {
      previous = excerpt.begin - 1;
    }
    if (LineBreakLength(source.substr(previous)) != 0) break;
    excerpt.clipped_before = offset - previous > kExcerptBefore;
    if (!excerpt.clipped_before) excerpt.begin = previous;
  }
  while (excerpt.end < source.size() && LineBreakLength(source.substr(excerpt.end)) == 0) {
    excerpt.clipped_after = excerpt.end - offset >= kExcerptAfter;
    if (excerpt.clipped_after) break;
    excerpt.end += DecodeUtf8(source.substr(excerpt.end)).size;
  }
  return excerpt;
}

class DiagnosticPrinter {
 public:
  DiagnosticPrinter(std::string_view file, std::string_view source, bool color)
      : file_(file), source_(source), color_(color) {}

  void Print(const Diagnostic& diagnostic) {
    PrintHeading(diagnostic.range.start, StyleOf(diagnostic.severity));
    Color(kAnsiBold);
    PrintMessage(diagnostic.message);
    Color(kAnsiReset);
    if (!diagnostic.code.empty()) out_.append(" [").append(diagnostic.code).append("]");
    out_ += '\n';
    PrintExcerpt(diagnostic.range);
    for (const Note& note : diagnostic.notes) {
      PrintHeading(note.range.start, {"note", kAnsiCyan});
      PrintMessage(note.message);
      out_ += '\n';
      PrintExcerpt(note.range);
    }
  }

  std::string Take() { return std::move(out_); }

 private:
  void Color(std::string_view code) {
    if (color_) out_ += code;
  }

  void PrintHeading(const Position& position, SeverityStyle style) {
    Color(kAnsiBold);
    for (size_t i = 0; i < file_.size();) i += AppendVisible(out_, file_.substr(i));
    if (position.line != 0) {
      out_ += ':' + std::to_string(position.line) + ':' + std::to_string(position.column);
    }
    out_ += ": ";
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

  void PrintExcerpt(const Range& range) {
    const size_t start = range.start.offset;
    if (range.start.line == 0 || start > source_.size()) return;
    const Excerpt excerpt = ExcerptAround(source_, start);

    if (excerpt.clipped_before) out_ += kEllipsis;
    size_t indent = excerpt.clipped_before ? kEllipsis.size() : 0;
    size_t marked = 0;
    size_t column = indent;
    for (size_t i = excerpt.begin; i < excerpt.end;) {
      const size_t offset = i;
      size_t width = kTabWidth - column % kTabWidth;
      if (source_[i] == '\t') {
        out_.append(width, ' ');
        ++i;
      } else {
        const size_t shown = out_.size();
        i += AppendVisible(out_, source_.substr(i));
        width = DisplayWidth(DecodeUtf8(std::string_view(out_).substr(shown)).code_point);
      }
      column += width;
      if (offset < start) {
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

  std::string_view file_;
  std::string_view source_;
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

void WriteDiagnostic(JsonWriter& json, const Diagnostic& diagnostic, std::string_view file) {
  json.BeginObject().Member("severity", StyleOf(diagnostic.severity).name);
  json.Member("code", diagnostic.code).Member("message", diagnostic.message).Member("file", file);
  WriteRange(json, diagnostic.range);
  json.Key("notes").BeginArray();
  for (const Note& note : diagnostic.notes) {
    WriteRange(json.BeginObject().Member("message", note.message), note.range);
    json.EndObject();
  }
  json.EndArray();
  if (diagnostic.fix) {
    json.Key("fix").BeginObject().Member("replacement", diagnostic.fix->replacement);
    WriteRange(json, diagnostic.fix->range);
    json.EndObject();
  }
  json.EndObject();
}

std::string DiagnosticsAsJson(std::span<const Diagnostic> diagnostics, std::string_view file) {
  JsonWriter json;
  json.BeginArray();
  for (const Diagnostic& diagnostic : diagnostics) WriteDiagnostic(json, diagnostic, file);
  return json.EndArray().Take();
}

}  // namespace

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, std::string_view file,
                              std::string_view source, DiagnosticStyle style) {
  return GuardMemory([&] {
    if (style == DiagnosticStyle::kJson) return DiagnosticsAsJson(diagnostics, file);
    DiagnosticPrinter printer(file, source, style == DiagnosticStyle::kColor);
    for (const Diagnostic& diagnostic : diagnostics) printer.Print(diagnostic);
    return printer.Take();
  });
}

}  // namespace umber
