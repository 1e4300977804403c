// SPDX-License-Identifier: Apache-2.0
//
// Generated text as it grows, in an arena.
#ifndef UMBER_SRC_WRITER_TEXT_BUFFER_H_
#define UMBER_SRC_WRITER_TEXT_BUFFER_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "src/base/arena.h"

namespace umber::writer::text {

// Text that is printed often, such as a name. At least `kPadded` bytes can be read from its start,
// so a short one is copied with two moves, and no call or loop.
struct Snippet : std::string_view {
  static constexpr size_t kPadded = 32;

  static Snippet Copy(Arena& arena, std::string_view text);
};

// Abandons the arena rather than pass `limits::kOutputBytes`.
class Buffer {
 public:
  Buffer(Arena& arena, size_t capacity);

  size_t size() const { return static_cast<size_t>(next_ - begin_); }
  std::string_view view() const { return {begin_, size()}; }
  void Truncate(size_t size) { next_ = begin_ + size; }
  // Empties the buffer. The text stays where it is.
  std::string_view Take() {
    const std::string_view text = view();
    begin_ = next_;
    return text;
  }

  // Adds `count` bytes, which the caller must write.
  char* Extend(size_t count) {
    if (count > kSlack ? !HasRoom(count) : next_ > limit_) [[unlikely]] {
      Grow(count);
    }
    return std::exchange(next_, next_ + count);
  }

  Buffer& operator<<(char c) {
    *Extend(1) = c;
    return *this;
  }
  // `text` must not be a default-constructed view.
  Buffer& operator<<(std::string_view text) {
    std::memcpy(Extend(text.size()), text.data(), text.size());
    return *this;
  }
  Buffer& operator<<(Snippet text) {
    if (text.size() > Snippet::kPadded || next_ > limit_) [[unlikely]] {
      return AppendSlowly(text);
    }
    std::memcpy(std::exchange(next_, next_ + text.size()), text.data(), Snippet::kPadded);
    return *this;
  }
  // Adds the first `size` bytes of `text`.
  template <size_t kSize>
  void AppendPrefix(const char (&text)[kSize], size_t size) {
    char* const start = Extend(kSize);
    next_ = start + size;
    std::memcpy(start, text, kSize);
  }

  Buffer& operator<<(uint32_t number);
  Buffer& operator<<(uint64_t number);
  // The shortest literal that reads back as the same value. It always has a point.
  Buffer& operator<<(float number);
  Buffer& operator<<(double number);

 private:
  // The bytes past `limit_`. A short piece fits wherever it starts before that, which is one test.
  static constexpr size_t kSlack = Snippet::kPadded;

  bool HasRoom(size_t count) const { return count <= static_cast<size_t>(limit_ + kSlack - next_); }
  void Grow(size_t more);
  Buffer& AppendSlowly(std::string_view text);
  Buffer& AppendFraction(float magnitude);
  template <typename Integer>
  Buffer& AppendInteger(Integer number);

  Arena* arena_;
  char* begin_;
  char* next_;
  char* limit_;
};

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_BUFFER_H_
