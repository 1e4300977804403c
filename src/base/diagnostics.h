// SPDX-License-Identifier: Apache-2.0
//
// Collects diagnostics. Each is worded beside its check, and costs nothing until it fires:
//
//   diagnostics.Error(span, "type-mismatch", "cannot assign '{}' to '{}'", from, to)
//       .Note(variable.span, "'{}' is declared here", variable.name);
//
// The code is a string literal that docs/diagnostics.md lists. A message is one lower-case sentence
// with no full stop, about what the author wrote. formatter.h says what may stand for a `{}`.
#ifndef UMBER_SRC_BASE_DIAGNOSTICS_H_
#define UMBER_SRC_BASE_DIAGNOSTICS_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "src/base/arena.h"
#include "src/base/formatter.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "umber/diagnostic.h"

namespace umber {

class Diagnostics;

// Adds to the diagnostic just reported. Valid until the next one.
class Report {
 public:
  explicit Report(Diagnostics* diagnostics) : diagnostics_(diagnostics) {}

  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Note(Span span, std::string_view format, Pieces... pieces) {
    return AddNote(span, format, {pieces...});
  }
  // With no pieces, `replacement` is taken as it is. A fix with a very long piece is left out.
  template <typename... Pieces>
  [[gnu::cold]] Report Fix(Span span, std::string_view replacement, Pieces... pieces) {
    return AddFix(span, replacement, {pieces...});
  }

 private:
  Report AddNote(Span span, std::string_view format, std::initializer_list<Piece> pieces);
  Report AddFix(Span span, std::string_view format, std::initializer_list<Piece> pieces);

  Diagnostics* diagnostics_;  // Null past the limit.
};

// Reports are made under `Arena::Run`, and `Finish` copies them out after it.
class Diagnostics {
 public:
  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Error(Span span, const char* code, std::string_view format,
                                            Pieces... pieces) {
    return Start(Severity::kError, span, code, format, {pieces...});
  }
  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Add(Severity severity, Span span, const char* code,
                                          std::string_view format, Pieces... pieces) {
    return Start(severity, span, code, format, {pieces...});
  }

  // From now on, each error has this code, its message starts with `prefix`, and it has no fix.
  void ReportErrorsAs(const char* code, const char* prefix) {
    forced_code_ = code;
    prefix_ = prefix;
  }

  // From now on, only errors are kept.
  void DropWarnings() { drops_warnings_ = true; }

  // While muted, reports are dropped and `full` holds. Returns what it was before.
  bool Mute(bool muted) { return std::exchange(muted_, muted); }

  // Records why `Arena::Run` gave up, if it did. This takes no memory.
  void AddFailure(Failure failure, const Arena& arena) {
    if (failure == Failure::kNone || failure == Failure::kReported) return;
    failure_ = failure;
    failure_detail_ = arena.failure_detail();
  }

  bool has_errors() const { return error_count_ != 0 || failure_ != Failure::kNone; }
  // This alone counts the errors that were muted.
  uint32_t error_count() const { return error_count_ + muted_errors_; }
  // Whether further errors are only counted, so that costly suggestions can be skipped.
  bool full() const;

  // The diagnostics in source order, with their files, lines, columns and excerpts.
  std::vector<Diagnostic> Finish(const SourceMap& sources) const;

 private:
  friend class Report;

  // A diagnostic, or a note or fix of the last diagnostic before it.
  struct Record {
    enum Kind : uint8_t { kDiagnostic, kNote, kFix } kind;
    Span span;
    Severity severity = Severity::kError;
    const char* code = "";
    size_t text_end = 0;  // In `text_`. It begins where that of the record before it ends.
  };

  Report Start(Severity severity, Span span, const char* code, std::string_view format,
               std::initializer_list<Piece> pieces);
  // Returns whether all of the text was kept.
  bool Push(Record record, std::string_view format, std::initializer_list<Piece> pieces);
  void Pop();

  // This is apart from the call's arena, so that there is room for a report when that one's budget
  // is spent. The limits on the number and length of reports bound it.
  Arena arena_;
  Vector<Record> records_{arena_};
  Vector<char> text_{arena_};
  uint32_t error_count_ = 0;
  uint32_t other_count_ = 0;
  uint32_t note_count_ = 0;  // Of the last diagnostic.
  uint32_t muted_errors_ = 0;
  bool muted_ = false;
  bool drops_warnings_ = false;
  Failure failure_ = Failure::kNone;
  const char* failure_detail_ = nullptr;
  const char* forced_code_ = nullptr;
  const char* prefix_ = nullptr;
};

// Calls `work(diagnostics)` under `arena.Run`, and returns what it reports, or why it gave up.
template <typename Work>
std::vector<Diagnostic> Collect(Arena& arena, const SourceMap& sources, Work work) {
  Diagnostics diagnostics;
  diagnostics.AddFailure(arena.Run([&] { work(diagnostics); }), arena);
  return diagnostics.Finish(sources);
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_DIAGNOSTICS_H_
