// SPDX-License-Identifier: Apache-2.0

#include "src/base/arena.h"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "src/base/out_of_memory.h"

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

// The standard library throws a logic_error where it is misused. A bad_alloc passes: the guard that
// it reaches has freed the arena by then, and so has room for its report.
void CallAndCatch([[maybe_unused]] Arena& arena, void (*work)(void*), void* argument) {
#ifdef __cpp_exceptions
  try {
    return work(argument);
  } catch (const std::logic_error&) {  // A longjmp must not leave a handler.
  }
  arena.InternalError("a misuse of the standard library");
#else
  work(argument);
#endif
}

}  // namespace

struct alignas(8) Arena::Block {
  Block* previous;
};

Arena::~Arena() {
  while (blocks_ != nullptr) operator delete(std::exchange(blocks_, blocks_->previous));
}

Failure Arena::Run(void (*work)(void*), void* argument) {
  std::jmp_buf escape;
  std::jmp_buf* const outer = std::exchange(escape_, &escape);
  failure_ = Failure::kNone;
  if (setjmp(escape) == 0) CallAndCatch(*this, work, argument);
  escape_ = outer;
  return failure_;
}

void Arena::Abandon(Failure failure, const char* detail) {
  if (escape_ == nullptr) ThrowOutOfMemory();
  failure_ = failure;
  failure_detail_ = detail;
  std::longjmp(*escape_, 1);
}

void* Arena::AllocateInNewBlock(size_t bytes) {
  const size_t left = budget_ - reserved_;
  if (bytes > left) Abandon(Failure::kMemoryBudget);

  // A large request gets its own block, so that the rest of the current one is not lost.
  const bool alone = !kSharesBlocks || (next_ != nullptr && bytes > next_block_ / 4);
  const size_t size = alone ? bytes : std::min(std::max(bytes, next_block_), left);
  void* memory = operator new(sizeof(Block) + size, std::nothrow);
  if (memory == nullptr) Abandon(Failure::kOutOfMemory);
  blocks_ = new (memory) Block{blocks_};
  reserved_ += size;

  char* start = static_cast<char*>(memory) + sizeof(Block);
  if (!alone) {
    next_ = start + bytes;
    end_ = start + size;
    next_block_ = std::clamp(reserved_ / 8, size_t{16384}, kLargestSharedBlock);
  }
  return start;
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
