// SPDX-License-Identifier: Apache-2.0
//
// Builds text from a format, in which each `{}` stands for the next piece. A piece is one of:
//
//   - text, a character or a number;
//   - a pointer to a `T` for which there is a `void Describe(const T&, Formatter&)`;
//   - a function that takes a `Formatter&`, and writes to it.
#ifndef UMBER_SRC_BASE_FORMATTER_H_
#define UMBER_SRC_BASE_FORMATTER_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include "src/base/arena.h"
#include "src/base/vector.h"

namespace umber {

class Formatter;

// Refers to a piece of any type, so that all formats share one function.
struct Piece {
  template <typename T>
  Piece(const T& piece);  // NOLINT(google-explicit-constructor)

  const void* value;
  void (*write)(const void* value, Formatter& out);
};

// It owns nothing, so it is safe under `Arena::Run`.
class Formatter {
 public:
  // These append to `text`. A piece of more than `longest_piece` bytes is cut short with "...".
  explicit Formatter(Vector<char>& text, size_t longest_piece = SIZE_MAX)
      : in_arena_(&text), longest_piece_(longest_piece) {}
  explicit Formatter(std::string& text) : on_heap_(&text) {}

  template <typename... Pieces>
  void Format(std::string_view format, const Pieces&... pieces) {
    Fill(format, {pieces...});
  }
  void Fill(std::string_view format, std::initializer_list<Piece> pieces);

  Formatter& operator<<(std::string_view text);
  Formatter& operator<<(char letter) { return *this << std::string_view(&letter, 1); }
  Formatter& operator<<(int64_t number);
  Formatter& operator<<(uint64_t number);
  Formatter& operator<<(double number);
  template <std::integral T>
  Formatter& operator<<(T number) {
    return *this << static_cast<std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>(number);
  }
  template <typename T>
    requires requires(const T& object, Formatter& out) { Describe(object, out); }
  Formatter& operator<<(const T* object) {
    Describe(*object, *this);
    return *this;
  }
  Formatter& operator<<(const std::invocable<Formatter&> auto& write) {
    write(*this);
    return *this;
  }

  bool has_cut_a_piece() const { return has_cut_a_piece_; }

 private:
  void Append(std::string_view text);

  Vector<char>* in_arena_ = nullptr;
  std::string* on_heap_ = nullptr;
  size_t longest_piece_ = SIZE_MAX;
  size_t piece_size_ = 0;  // Of the outermost piece so far, with what was cut from it.
  uint32_t depth_ = 0;     // Of pieces within pieces.
  bool has_cut_a_piece_ = false;
};

template <typename T>
Piece::Piece(const T& piece)
    : value(&piece),
      write([](const void* erased, Formatter& out) { out << *static_cast<const T*>(erased); }) {}

template <typename... Pieces>
std::string_view Format(Arena& arena, std::string_view format, const Pieces&... pieces) {
  Vector<char> text(arena);
  Formatter(text).Format(format, pieces...);
  return {text.data(), text.size()};
}

// For code outside `Arena::Run`.
template <typename... Pieces>
std::string FormatString(std::string_view format, const Pieces&... pieces) {
  std::string text;
  Formatter(text).Format(format, pieces...);
  return text;
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_FORMATTER_H_
