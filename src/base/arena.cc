// SPDX-License-Identifier: Apache-2.0

#include "src/base/arena.h"

#include <algorithm>
#include <csetjmp>
#include <new>
#include <stdexcept>

namespace umber {
namespace {

constexpr size_t kLargestSharedBlock = size_t{1} << 20;

// AddressSanitizer sees only the edges of blocks, so under it each allocation gets its own.
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
constexpr bool kSharesBlocks = false;
#else
constexpr bool kSharesBlocks = true;
#endif

struct Abandonment {
  Failure failure = Failure::kNone;
  const char* detail = "";
};

#ifdef __cpp_exceptions
// It is a bad_alloc so that no mistake can take it past the `GuardMemory` of a public function.
struct Abandoned : std::bad_alloc, Abandonment {
  explicit Abandoned(Abandonment why) : Abandonment(why) {}
};
#else
// These stand in for the runtime's record of handlers, and of the exception in flight.
thread_local std::jmp_buf* innermost_run = nullptr;
thread_local Abandonment in_flight;
#endif

}  // namespace

struct alignas(8) Arena::Block {
  Block* previous;
};

Arena::~Arena() {
  while (blocks_ != nullptr) operator delete(std::exchange(blocks_, blocks_->previous));
}

#ifdef __cpp_exceptions

Failure Arena::Run(void (*work)(void*), void* argument) {
  try {
    work(argument);
    return Failure::kNone;
  } catch (const Abandoned& abandoned) {
    failure_detail_ = abandoned.detail;
    return abandoned.failure;
  } catch (const std::bad_alloc&) {
    return Failure::kOutOfMemory;
  } catch (const std::logic_error&) {
    failure_detail_ = "a misuse of the standard library";
    return Failure::kInternal;
  }
}

void Arena::Abandon(Failure failure, const char* detail) { throw Abandoned({failure, detail}); }

#else

Failure Arena::Run(void (*work)(void*), void* argument) {
  std::jmp_buf escape;
  std::jmp_buf* const outer = std::exchange(innermost_run, &escape);
  if (setjmp(escape) == 0) {
    work(argument);
    in_flight = {};
  }
  innermost_run = outer;
  failure_detail_ = in_flight.detail;
  return in_flight.failure;
}

void Arena::Abandon(Failure failure, const char* detail) {
  in_flight = {failure, detail};
  std::longjmp(*innermost_run, 1);
}

#endif

void* Arena::AllocateInNewBlock(size_t bytes) {
  const size_t left = budget_ - reserved_;
  if (bytes > left) Abandon(Failure::kMemoryBudget);

  // A large request gets its own block, so that the rest of the current one is not lost.
  const bool alone = !kSharesBlocks || (start_ != nullptr && bytes > next_block_ / 4);
  const size_t size =
      alone ? bytes : std::min(std::max(bytes, next_block_), left) & ~(kAlignment - 1);
  void* memory = operator new(sizeof(Block) + size, std::nothrow);
  if (memory == nullptr) Abandon(Failure::kOutOfMemory);
  blocks_ = new (memory) Block{blocks_};
  reserved_ += size;

  char* start = static_cast<char*>(memory) + sizeof(Block);
  if (alone) return start;
  start_ = start;
  room_ = static_cast<ptrdiff_t>(size - bytes);
  next_block_ = std::clamp(reserved_ / 8, size_t{16384}, kLargestSharedBlock);
  return start_ + room_;
}

std::string_view Arena::Concatenate(std::initializer_list<std::string_view> pieces) {
  size_t size = 0;
  for (std::string_view piece : pieces) size += piece.size();
  char* text = Uninitialized<char>(size);
  char* end = text;
  for (std::string_view piece : pieces) end = std::copy(piece.begin(), piece.end(), end);
  return {text, size};
}

}  // namespace umber
