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

// Replaces each `{}` with the next piece, of which it keeps only the start if it is very long.
std::string FormatMessage(std::string_view format, std::initializer_list<std::string> pieces);

// Adds to the diagnostic just reported. Valid until the next one.
class Report {
 public:
  explicit Report(Diagnostic* diagnostic) : diagnostic_(diagnostic) {}

  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Note(Span span, std::string_view format, Pieces... pieces) {
    if (diagnostic_ == nullptr) return *this;
    return AddNote(span, FormatMessage(format, {ToText(pieces)...}));
  }
  Report Fix(Span span, std::string_view replacement);

 private:
  Report AddNote(Span span, std::string message);

  Diagnostic* diagnostic_;  // Null past the limit.
};

class Diagnostics {
 public:
  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Error(Span span, const char* code, std::string_view format,
                                            Pieces... pieces) {
    if (full()) return Add(Severity::kError, span, code, {});
    return Add(Severity::kError, span, code, FormatMessage(format, {ToText(pieces)...}));
  }
  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] Report Warning(Span span, const char* code, std::string_view format,
                                              Pieces... pieces) {
    return Add(Severity::kWarning, span, code, FormatMessage(format, {ToText(pieces)...}));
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
  std::vector<Diagnostic> list_;
  uint32_t error_count_ = 0;
  uint32_t other_count_ = 0;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_DIAGNOSTICS_H_
