// SPDX-License-Identifier: Apache-2.0
#include "test/unit/out_of_memory/shortage.h"

#include <cstdlib>
#include <new>

namespace umber::starved {
namespace {

void* TakeBlock(size_t size) {
  if (current_shortage != nullptr && current_shortage->Refuses()) return nullptr;
  void* block = std::malloc(size == 0 ? 1 : size);
  if (block != nullptr) ++live_blocks;
  return block;
}

void* TakeBlockOrThrow(size_t size) {
  if (void* block = TakeBlock(size)) return block;
  throw std::bad_alloc();
}

[[gnu::noinline]] void FreeBlock(void* block) {
  if (block != nullptr) --live_blocks;
  std::free(block);
}

}  // namespace
}  // namespace umber::starved

void* operator new(size_t size) { return umber::starved::TakeBlockOrThrow(size); }
void* operator new[](size_t size) { return umber::starved::TakeBlockOrThrow(size); }
void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return umber::starved::TakeBlock(size);
}
void* operator new[](size_t size, const std::nothrow_t&) noexcept {
  return umber::starved::TakeBlock(size);
}
void operator delete(void* block) noexcept { umber::starved::FreeBlock(block); }
void operator delete[](void* block) noexcept { umber::starved::FreeBlock(block); }
void operator delete(void* block, size_t) noexcept { umber::starved::FreeBlock(block); }
void operator delete[](void* block, size_t) noexcept { umber::starved::FreeBlock(block); }
