// SPDX-License-Identifier: Apache-2.0
//
// Interned names. Only those that a module spells get a symbol, predeclared or not, so a table
// indexed by symbol is as small as the module.
#ifndef UMBER_SRC_AST_NAMES_SYMBOL_H_
#define UMBER_SRC_AST_NAMES_SYMBOL_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/ast/names/predeclared.h"
#include "src/ast/names/prefix.h"
#include "src/base/arena.h"
#include "src/base/inlining.h"

namespace umber::ast {

// Dense, in order of first appearance.
enum class Symbol : uint32_t { kNone };

constexpr uint32_t IndexOf(Symbol symbol) { return static_cast<uint32_t>(symbol); }

class SymbolTable {
 public:
  struct Entry {
    NamePrefix prefix = {};
    // These two lie as in a token, so that the lexer copies both at once.
    uint32_t keyword = 0;  // A `Keyword`.
    Symbol symbol = Symbol::kNone;
    std::string_view text = {};
    const Predeclared* predeclared = nullptr;
    Entry* next = nullptr;  // In its bucket.
  };

  SymbolTable(Arena& arena, size_t source_bytes);
  SymbolTable(const SymbolTable&) = delete;
  SymbolTable& operator=(const SymbolTable&) = delete;

  // One more than the greatest symbol.
  uint32_t size() const { return size_; }
  std::string_view TextOf(Symbol symbol) const { return entries_[IndexOf(symbol)]->text; }
  // What the name means unless a declaration shadows it.
  const Predeclared& PredeclaredOf(Symbol symbol) const {
    return *entries_[IndexOf(symbol)]->predeclared;
  }
  // `Symbol::kNone` if the module never spells `text`.
  Symbol Find(std::string_view text) const;

  // `text` is not empty, has no zero byte, and outlives the table.
  const Entry& Intern(std::string_view text);
  // The same, for a name shorter than a prefix, which then identifies it.
  const Entry& InternShort(std::string_view text, NamePrefix prefix) {
    Entry*& bucket = buckets_[HashOf(prefix) >> shift_];
    for (const Entry* entry = bucket;; entry = entry->next) {
      if (entry->prefix.low == prefix.low && entry->prefix.high == prefix.high) [[likely]] {
        return *entry;
      }
      if (entry == &none_) return Add(text, prefix.low, prefix.high, bucket);
    }
  }

 private:
  uint64_t HashOf(NamePrefix prefix) const {
    return (prefix.high * multiplier_ + prefix.low) * multiplier_;
  }
  Entry*& BucketOf(std::string_view text, NamePrefix prefix) const;
  // It takes the prefix in halves, so that the lexer can keep that in two plain registers.
  const Entry& Add(std::string_view text, uint64_t low, uint64_t high, Entry*& bucket);
  UMBER_NOINLINE void Resize(uint32_t bits);

  Arena* arena_;
  Entry** buckets_ = nullptr;
  Entry** entries_ = nullptr;  // By symbol.
  uint32_t size_ = 1;
  uint32_t capacity_ = 0;  // Of `entries_`: half the number of buckets.
  uint32_t shift_ = 0;
  // Drawn from an address, so that no source can be written to fill one bucket. Symbols, and so
  // all output, do not depend on it.
  uint64_t multiplier_;
  Entry none_;  // Ends every bucket.
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_NAMES_SYMBOL_H_
