// SPDX-License-Identifier: Apache-2.0
//
// The symbol table's slow paths: long names, new names and growth.
#include "src/ast/names/symbol.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "src/ast/names/predeclared.h"
#include "src/base/arena.h"
#include "src/base/map.h"

namespace umber::ast {

NamePrefix NamePrefix::Of(std::string_view text) {
  char bytes[kBytes] = {};
  if (text.size() >= kBytes) {
    std::memcpy(bytes, text.data(), kBytes);
  } else {
    text.copy(bytes, text.size());
  }
  return std::bit_cast<NamePrefix>(bytes);
}

SymbolTable::SymbolTable(Arena& arena, size_t source_bytes)
    : arena_(&arena),
      multiplier_(HashCombine(Hash(this), 1) | 1),
      entries_(arena, std::min<size_t>(source_bytes / 32 + 32, 1024)) {
  none_.predeclared = &FindPredeclared(" ");
  entries_.Push(&none_);
  MakeBuckets(std::clamp(static_cast<uint32_t>(std::bit_width(source_bytes / 16)), 6U, 11U));
}

void SymbolTable::MakeBuckets(uint32_t bits) {
  const size_t count = size_t{1} << bits;
  shift_ = 64 - bits;
  buckets_ = arena_->Uninitialized<Entry*>(count);
  std::fill_n(buckets_, count, &none_);
  for (Entry* entry : entries_.list().subspan(1)) {
    Entry*& bucket = BucketOf(entry->text, entry->prefix);
    entry->next = bucket;
    bucket = entry;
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
  return Add(text, prefix, bucket);
}

const SymbolTable::Entry& SymbolTable::Add(std::string_view text, NamePrefix prefix,
                                           Entry*& bucket) {
  const Predeclared& predeclared = FindPredeclared(text);
  const Keyword keyword = text.starts_with("__") ? Keyword::kReserved : predeclared.keyword;
  auto* entry =
      arena_->New<Entry>(prefix, static_cast<Symbol>(size()), keyword, text, &predeclared, bucket);
  bucket = entry;
  entries_.Push(entry);
  const uint32_t bits = 64 - shift_;
  if (size() >> bits != 0) MakeBuckets(bits + 2);
  return *entry;
}

}  // namespace umber::ast
