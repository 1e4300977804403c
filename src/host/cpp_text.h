// SPDX-License-Identifier: Apache-2.0
//
// Turns an author's names and text into C++ identifiers and literals.
#ifndef UMBER_SRC_HOST_CPP_TEXT_H_
#define UMBER_SRC_HOST_CPP_TEXT_H_

#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

#include "src/base/formatter.h"
#include "src/base/limits.h"

namespace umber::host {

// Keeps what can be part of an ASCII identifier, and spells the rest as "u" and its code point.
std::string AsciiName(std::string_view name);

// Hands out distinct identifiers that are no keyword and no likely macro.
class NameScope {
 public:
  NameScope(std::initializer_list<std::string> taken = {}) : taken_(taken) {}

  // `name` itself, where it is safe and free.
  std::string Claim(std::string_view name);

 private:
  std::set<std::string> taken_;
  uint32_t clashes_ = 0;
};

// "count_keys" and "count-keys" are CountKeys.
std::string CamelCase(std::string_view name);

// MSVC takes no more bytes in literals that stand side by side.
inline constexpr size_t kLongestString = 65'000;

// ASCII, with a literal for each line of `text`, and several for a long one.
std::string StringLiteral(std::string_view text);

// What initializes an array of char with `text` and a zero, whatever its length.
std::string CharArrayInitializer(std::string_view text);

// Generated text. Past the output limit it takes no more, and long loops should stop.
class Code {
 public:
  template <typename... Pieces>
  [[gnu::cold, gnu::noinline]] void Line(std::string_view format, const Pieces&... pieces) {
    if (full()) return;
    Formatter(text_).Format(format, pieces...);
    text_ += '\n';
  }
  void Add(std::string_view text) {
    if (!full()) text_ += text;
  }

  bool full() const { return text_.size() > limits::kOutputBytes; }
  std::string Take() { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace umber::host

#endif  // UMBER_SRC_HOST_CPP_TEXT_H_
