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

// Abandons the arena rather than pass `limits::kOutputBytes`.
class Buffer {
 public:
  Buffer(Arena& arena, size_t capacity);

  size_t size() const { return static_cast<size_t>(next_ - begin_); }
  std::string_view view() const { return {begin_, size()}; }
  void Truncate(size_t size) { next_ = begin_ + size; }

  // Adds `count` bytes, which the caller must write.
  char* Extend(size_t count) {
    if (count > static_cast<size_t>(end_ - next_)) [[unlikely]] {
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
  Buffer& operator<<(uint32_t number) { return *this << uint64_t{number}; }
  Buffer& operator<<(uint64_t number);
  // The shortest literal that reads back as the same value. It always has a point.
  Buffer& operator<<(float number);
  Buffer& operator<<(double number);

 private:
  void Grow(size_t more);

  Arena* arena_;
  char* begin_;
  char* next_;
  char* end_;
};

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_BUFFER_H_
