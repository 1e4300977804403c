// SPDX-License-Identifier: Apache-2.0
//
// The bump allocator that owns all memory of a compile, and the way out when a limit is hit.
#ifndef UMBER_SRC_BASE_ARENA_H_
#define UMBER_SRC_BASE_ARENA_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "src/base/work_budget.h"

namespace umber {

// A read-only run of items, usually in an arena.
template <typename T>
using List = std::span<const T>;

// Why a compile was given up. After `kReported`, a diagnostic says so already.
enum class Failure : uint8_t {
  kNone,
  kMemoryBudget,
  kOutOfMemory,
  kOutputSize,
  kInternal,
  kReported
};

// Allocation never returns null: past the budget, or out of memory, it abandons the work. That is a
// throw or, in a build without exceptions, a longjmp, which runs no destructors. So code under
// `Run` owns nothing on the heap, and uses `Vector` and `Map` in place of the standard containers.
class Arena {
 public:
  // `first_block` is a guess at the bytes needed; it saves calls to malloc.
  explicit Arena(size_t budget = SIZE_MAX, size_t first_block = 8192)
      : budget_(budget), next_block_(first_block) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Calls `work`, and says why it was abandoned, if it was.
  template <typename Work>
  Failure Run(Work work) {
    return Run([](void* erased) { (*static_cast<Work*>(erased))(); }, &work);
  }

  // Calls `work` with an arena that has the rest of both budgets, and is freed when it returns.
  template <typename Work>
  void WithScratch(Work work) {
    Failure failure = Failure::kNone;
    {
      Arena scratch(budget_ - reserved_);
      scratch.work_ = work_;
      failure = scratch.Run([&] { work(scratch); });
      failure_detail_ = scratch.failure_detail_;
      work_ = scratch.work_;
    }
    if (failure != Failure::kNone) Abandon(failure, failure_detail_);
  }

  // Leaves the innermost `Run`, of whichever arena; there must be one. `detail` is a literal that
  // names the broken invariant or limit.
  [[noreturn]] static void Abandon(Failure failure, const char* detail = "");
  [[noreturn]] void InternalError(const char* detail) { Abandon(Failure::kInternal, detail); }
  const char* failure_detail() const { return failure_detail_; }

  // `bytes` is at most `kMostBytes`. A block fills from its end, so one subtraction both finds the
  // place and shows whether there is room.
  void* Allocate(size_t bytes) {
    bytes = (bytes + kAlignment - 1) & ~(kAlignment - 1);
    const ptrdiff_t room = room_ - static_cast<ptrdiff_t>(bytes);
    if (room < 0) [[unlikely]] {
      return AllocateInNewBlock(bytes);
    }
    room_ = room;
    return start_ + room;
  }

  template <typename T, typename... Arguments>
  T* New(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (Allocate(sizeof(T))) T{std::forward<Arguments>(arguments)...};
  }

  // Room for `count` items, which the caller must write.
  template <typename T>
  T* Uninitialized(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    constexpr size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    if (count > kMostBytes / kSize) [[unlikely]] {
      Abandon(Failure::kMemoryBudget);
    }
    return static_cast<T*>(Allocate(count * kSize));
  }

  // `count` value-initialized items.
  template <typename T>
  std::span<T> NewArray(size_t count) {
    T* items = Uninitialized<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  std::span<T> Copy(List<T> items) {
    T* copy = Uninitialized<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }

  std::string_view Concatenate(std::initializer_list<std::string_view> pieces);

  size_t bytes_reserved() const { return reserved_; }

  // The work budget of the call that the arena serves.
  WorkBudget& work() { return work_; }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kMostBytes = PTRDIFF_MAX - kAlignment;
  struct Block;

  Failure Run(void (*work)(void*), void* argument);
  [[gnu::cold]] void* AllocateInNewBlock(size_t bytes);

  char* start_ = nullptr;  // Of the current block.
  ptrdiff_t room_ = 0;     // The bytes that are free there.
  Block* blocks_ = nullptr;
  size_t reserved_ = 0;
  size_t budget_;
  size_t next_block_;
  WorkBudget work_;
  const char* failure_detail_ = "";
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_ARENA_H_
