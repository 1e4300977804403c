// SPDX-License-Identifier: Apache-2.0

#include "src/base/diagnostics.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "src/base/limits.h"
#include "src/base/line_break.h"
#include "src/base/out_of_memory.h"

namespace umber {
namespace {

// A chain of notes may be as long as the call graph.
constexpr size_t kMostNotes = 64;
// A name may be as long as the source.
constexpr size_t kLongestPiece = 2048;

void AppendPiece(std::string& message, std::string_view piece) {
  size_t size = std::min(piece.size(), kLongestPiece);
  while (size > 0 && size < piece.size() && (piece[size] & 0xC0) == 0x80) --size;
  message.append(piece.substr(0, size)).append(size < piece.size() ? "..." : "");
}

Range RangeOf(Span span) {
  Range range;
  range.start.offset = span.begin;
  range.end.offset = span.end;
  return range;
}

// Moves `position` past one line break or byte.
void Advance(std::string_view source, Position& position) {
  if (const auto length = static_cast<uint32_t>(LineBreakLength(source.substr(position.offset)))) {
    position.utf16_offset += source[position.offset] == '\r' ? length : 1;
    position.offset += length;
    ++position.line;
    position.column = position.utf16_column = 1;
    return;
  }
  const auto byte = static_cast<uint8_t>(source[position.offset++]);
  if ((byte & 0xC0) == 0x80) return;
  const uint32_t units = byte >= 0xF0 ? 2 : 1;
  ++position.column;
  position.utf16_column += units;
  position.utf16_offset += units;
}

// Fills in positions from their offsets, in one pass over the source.
void Locate(std::vector<Diagnostic>& diagnostics, std::string_view source) {
  std::vector<Position*> positions;
  const auto add = [&](Range& range) {
    positions.insert(positions.end(), {&range.start, &range.end});
  };
  for (Diagnostic& diagnostic : diagnostics) {
    add(diagnostic.range);
    for (Note& note : diagnostic.notes) add(note.range);
    if (diagnostic.fix) add(diagnostic.fix->range);
  }
  std::sort(positions.begin(), positions.end(),
            [](const Position* a, const Position* b) { return a->offset < b->offset; });

  Position cursor = {.line = 1, .column = 1, .utf16_column = 1};
  for (Position* position : positions) {
    if (position->offset == kNowhere.begin) {
      *position = {};
      continue;
    }
    const size_t offset = std::min<size_t>(position->offset, source.size());
    while (cursor.offset < offset) Advance(source, cursor);
    *position = cursor;
  }
}

}  // namespace

// One byte more than a message keeps shows that there is more.
std::string ToText(std::string_view text) { return std::string(text.substr(0, kLongestPiece + 1)); }

std::string ToText(double number) {
  // absl::StrFormat would allocate in a destructor, where a failure ends the process.
  char text[32];
  absl::SNPrintF(text, sizeof(text), "%.10g", number);
  return text;
}

std::string FormatMessage(std::string_view format, std::initializer_list<Piece> pieces) {
  std::string message;
  for (const Piece& piece : pieces) {
    const size_t hole = format.find("{}");
    if (hole == std::string_view::npos) break;
    AppendPiece(message.append(format.substr(0, hole)), piece.Text());
    format.remove_prefix(hole + 2);
  }
  return message.append(format);
}

Report Report::AddNote(Span span, std::string_view format, std::initializer_list<Piece> pieces) {
  if (diagnostic_ == nullptr) return *this;
  // The last note is kept: it is where a chain ends.
  if (diagnostic_->notes.size() == kMostNotes) diagnostic_->notes.pop_back();
  diagnostic_->notes.push_back({FormatMessage(format, pieces), RangeOf(span)});
  return *this;
}

Report Report::Fix(Span span, std::string_view replacement) {
  if (diagnostic_ != nullptr) diagnostic_->fix = {RangeOf(span), std::string(replacement)};
  return *this;
}

Report Diagnostics::Add(Severity severity, Span span, const char* code, std::string message) {
  if (++CountOf(severity) > limits::kDiagnostics) return Report(nullptr);
  list_.push_back({severity, code, std::move(message), RangeOf(span), {}, {}});
  return Report(&list_.back());
}

Report Diagnostics::AddError(Span span, const char* code, std::string_view format,
                             std::initializer_list<Piece> pieces) {
  const bool shown = error_count_ < limits::kDiagnostics;
  return Add(Severity::kError, span, code, shown ? FormatMessage(format, pieces) : std::string());
}

void Diagnostics::AddFailure(Failure failure, const Arena& arena) {
  switch (failure) {
    case Failure::kNone:
    case Failure::kReported: break;
    case Failure::kMemoryBudget:
      Error(kNowhere, "memory-budget", "the shader needs more memory than the memory budget");
      break;
    case Failure::kOutOfMemory: Error(kNowhere, "out-of-memory", kOutOfMemory); break;
    case Failure::kOutputSize:
      Error(kNowhere, "output-size", "the generated code passes the output size limit of {} MiB",
            limits::kOutputBytes >> 20);
      break;
    case Failure::kInternal:
      Error(kNowhere, "internal-error", "internal compiler error: {}", arena.failure_detail());
      break;
  }
}

bool Diagnostics::full() const { return error_count_ >= limits::kDiagnostics; }

std::vector<Diagnostic> Diagnostics::Finish(std::string_view source) {
  if (list_.empty()) return {};
  if (const size_t hidden = error_count_ + other_count_ - list_.size()) {
    other_count_ = 0;
    Add(Severity::kInfo, kNowhere, "diagnostic-limit",
        FormatMessage("{} more not shown: the limit is {} errors and as many warnings",
                      {hidden, limits::kDiagnostics}));
  }
  // A stable insertion sort: the list is short, and nearly in order.
  const auto is_before = [](const Diagnostic& a, const Diagnostic& b) {
    return a.range.start.offset < b.range.start.offset;
  };
  for (auto next = list_.begin(); next != list_.end(); ++next) {
    std::rotate(std::upper_bound(list_.begin(), next, *next, is_before), next, next + 1);
  }
  Locate(list_, source);
  return std::move(list_);
}

}  // namespace umber
