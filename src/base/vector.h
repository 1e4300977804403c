// SPDX-License-Identifier: Apache-2.0
//
// A growable array in an arena.
#ifndef UMBER_SRC_BASE_VECTOR_H_
#define UMBER_SRC_BASE_VECTOR_H_

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

#include "src/base/arena.h"

namespace umber {

// Growing leaves the old items in place, so a `List` of them stays readable.
template <typename T>
class Vector {
 public:
  explicit Vector(Arena& arena) : arena_(&arena) {}
  Vector(Arena& arena, size_t capacity)
      : arena_(&arena),
        begin_(arena.Uninitialized<T>(capacity)),
        end_(begin_),
        limit_(begin_ + capacity) {}

  size_t size() const { return static_cast<size_t>(end_ - begin_); }
  bool empty() const { return begin_ == end_; }
  T* data() const { return begin_; }
  T* begin() const { return begin_; }
  T* end() const { return end_; }
  T& operator[](size_t index) const { return begin_[index]; }
  T& back() const { return end_[-1]; }
  List<T> list() const { return {begin_, size()}; }

  void Push(T item) {
    if (end_ == limit_) [[unlikely]] {
      Grow(1);
    }
    new (end_++) T(item);
  }
  T Pop() { return *--end_; }

  // Adds `count` items, which the caller must write.
  T* Extend(size_t count) {
    if (count > static_cast<size_t>(limit_ - end_)) [[unlikely]] {
      Grow(count);
    }
    return std::exchange(end_, end_ + count);
  }
  void Append(List<T> items) {
    std::uninitialized_copy(items.begin(), items.end(), Extend(items.size()));
  }

  void Truncate(size_t size) { end_ = begin_ + size; }
  void Clear() { end_ = begin_; }

  // The item at `index`, after adding value-initialized items up to it.
  T& GrowTo(size_t index) {
    if (index >= size()) {
      const size_t count = index + 1 - size();
      std::uninitialized_value_construct_n(Extend(count), count);
    }
    return begin_[index];
  }

  // For use as a scratch stack: moves the items from `mark` on to a list of their own.
  std::span<T> Take(size_t mark) {
    const std::span<T> taken = arena_->Copy(list().subspan(mark));
    Truncate(mark);
    return taken;
  }

 private:
  [[gnu::cold, gnu::noinline]] void Grow(size_t more) {
    static_assert(std::is_trivially_copyable_v<T>);
    const size_t count = size();
    const size_t capacity = count + (more > count ? more : count) + 8;
    T* items = arena_->Uninitialized<T>(capacity);
    std::uninitialized_copy(begin_, end_, items);
    begin_ = items;
    end_ = items + count;
    limit_ = items + capacity;
  }

  Arena* arena_;
  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_VECTOR_H_
