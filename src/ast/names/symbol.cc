// SPDX-License-Identifier: Apache-2.0
//
// The symbol table's slow paths: long names, new names and growth.
#include "src/ast/names/symbol.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <new>
#include <string_view>
#include <utility>

#include "src/ast/names/predeclared.h"
#include "src/ast/names/prefix.h"
#include "src/base/arena.h"
#include "src/base/map.h"

namespace umber::ast {

SymbolTable::SymbolTable(Arena& arena, size_t source_bytes)
    : arena_(&arena), multiplier_(HashCombine(Hash(this), 1) | 1) {
  none_.predeclared = &FindPredeclared(" ");
  Resize(std::clamp(static_cast<uint32_t>(std::bit_width(source_bytes / 12)), 8U, 13U));
}

// To 2^`bits` buckets.
void SymbolTable::Resize(uint32_t bits) {
  const size_t count = size_t{1} << bits;
  shift_ = 64 - bits;
  buckets_ = arena_->Uninitialized<Entry*>(count);
  // Compilers make vector stores of a run whose length they know.
  Entry* run[16];
  std::ranges::fill(run, &none_);
  for (Entry **at = buckets_, **end = at + count; at != end; at += std::size(run)) {
    std::memcpy(static_cast<void*>(at), static_cast<const void*>(run), sizeof(run));
  }

  capacity_ = static_cast<uint32_t>(count / 2);
  Entry* const* old = std::exchange(entries_, arena_->Uninitialized<Entry*>(capacity_));
  entries_[0] = &none_;
  for (uint32_t symbol = 1; symbol < size_; ++symbol) {
    Entry* entry = entries_[symbol] = old[symbol];
    entry->next = std::exchange(BucketOf(entry->text, entry->prefix), entry);
  }
}

SymbolTable::Entry*& SymbolTable::BucketOf(std::string_view text, NamePrefix prefix) const {
  uint64_t hash = HashOf(prefix);
  // The last word overlaps the one before it.
  for (size_t at = NamePrefix::kBytes; at < text.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + std::min(at, text.size() - sizeof(word)), sizeof(word));
    hash = (std::rotl(hash, 32) ^ word) * multiplier_;
  }
  return buckets_[hash >> shift_];
}

Symbol SymbolTable::Find(std::string_view text) const {
  const Entry* entry = BucketOf(text, NamePrefix::Of(text));
  while (entry != &none_ && entry->text != text) entry = entry->next;
  return entry->symbol;
}

const SymbolTable::Entry& SymbolTable::Intern(std::string_view text) {
  const NamePrefix prefix = NamePrefix::Of(text);
  Entry*& bucket = BucketOf(text, prefix);
  for (const Entry* entry = bucket; entry != &none_; entry = entry->next) {
    if (entry->text == text) return *entry;
  }
  return Add(text, prefix.low, prefix.high, bucket);
}

const SymbolTable::Entry& SymbolTable::Add(std::string_view text, uint64_t low, uint64_t high,
                                           Entry*& bucket) {
  const NamePrefix prefix = {low, high};
  Entry* entry = arena_->Uninitialized<Entry>(1);
  const Predeclared& predeclared = FindPredeclared(text, prefix);
  const Keyword keyword = text.starts_with("__") ? Keyword::kReserved : predeclared.keyword;
  bucket = new (entry)
      Entry{prefix, static_cast<uint32_t>(keyword), static_cast<Symbol>(size_), text, &predeclared,
            bucket};
  entries_[size_] = entry;
  if (++size_ == capacity_) [[unlikely]] {
    Resize(64 - shift_ + 2);
  }
  return *entry;
}

}  // namespace umber::ast
