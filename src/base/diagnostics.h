// SPDX-License-Identifier: Apache-2.0
//
// Collects diagnostics. Each is worded beside its check, and costs nothing until it fires:
//
//   diagnostics.Error(span, "type-mismatch", "cannot assign '{}' to '{}'", from, to)
//       .Note(variable.span, "'{}' is declared here", variable.name);
//
// The code is a string literal that docs/diagnostics.md lists. A message is one lower-case sentence
// with no full stop, about what the author wrote.
#ifndef UMBER_SRC_BASE_DIAGNOSTICS_H_
#define UMBER_SRC_BASE_DIAGNOSTICS_H_

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/arena.h"
#include "src/base/span.h"
#include "umber/diagnostic.h"

namespace umber {

// What stands for a `{}`: text, a number, or a pointer to anything that has a `Describe` function.
std::string ToText(std::string_view text);
std::string ToText(double number);
std::string ToText(std::integral auto number) { return std::to_string(number); }
template <typename T>
auto ToText(const T* object) -> decltype(Describe(*object)) {
  return Describe(*object);
}

// Refers to one of those. It becomes text only inside `FormatMessage`, so that a report's template
// holds no strings, and no code to free them.
class Piece {
 public:
  template <typename T>
  Piece(const T& value)  // NOLINT(google-explicit-constructor)
      : value_(&value),
        to_text_([](const void* erased) { return ToText(*static_cast<const T*>(erased)); }) {}

  std::string Text() const { return to_text_(value_); }

 private:
  const void* value_;
  std::string (*to_text_)(const void*);
};

// Replaces each `{}` with the next piece, of which it keeps only the start if it is very long.
std::string FormatMessage(std::string_view format, std::initializer_list<Piece> pieces);

// Adds to the diagnostic just reported. Valid until the next one.
class Report {
 public:
  explicit Report(Diagnostic* diagnostic) : diagnostic_(diagnostic) {}

  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Note(Span span, std::string_view format, Pieces... pieces) {
    return AddNote(span, format, {pieces...});
  }
  Report Fix(Span span, std::string_view replacement);

 private:
  Report AddNote(Span span, std::string_view format, std::initializer_list<Piece> pieces);

  Diagnostic* diagnostic_;  // Null past the limit.
};

class Diagnostics {
 public:
  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Error(Span span, const char* code, std::string_view format,
                                            Pieces... pieces) {
    return AddError(span, code, format, {pieces...});
  }
  Report Add(Severity severity, Span span, const char* code, std::string message);

  // Reports why `Arena::Run` gave up, if it did.
  void AddFailure(Failure failure, const Arena& arena);

  bool has_errors() const { return error_count_ != 0; }
  uint32_t error_count() const { return error_count_; }
  // Whether further errors are only counted, so that costly suggestions can be skipped.
  bool full() const;

  // Hands over the diagnostics in source order, with lines and columns filled in.
  std::vector<Diagnostic> Finish(std::string_view source);

 private:
  Report AddError(Span span, const char* code, std::string_view format,
                  std::initializer_list<Piece> pieces);
  uint32_t& CountOf(Severity severity) {
    return severity == Severity::kError ? error_count_ : other_count_;
  }

  std::vector<Diagnostic> list_;
  uint32_t error_count_ = 0;
  uint32_t other_count_ = 0;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_DIAGNOSTICS_H_
