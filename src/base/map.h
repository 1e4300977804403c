// SPDX-License-Identifier: Apache-2.0
//
// An insert-only hash map in an arena. It cannot be iterated, so its order never reaches output.
#ifndef UMBER_SRC_BASE_MAP_H_
#define UMBER_SRC_BASE_MAP_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "src/base/arena.h"

#ifdef __wasm__
#include <unistd.h>
#endif

namespace umber {

// The seed of all hashes is random, so no shader can be written to make its keys collide.
#ifdef __wasm__
// WebAssembly's addresses are the same in every run, so the host must supply the randomness.
inline const uint64_t kHashSeed = [] {
  uint64_t seed = 0;
  getentropy(&seed, sizeof(seed));
  return seed | 1;
}();
inline uint64_t OddHashSeed() { return kHashSeed; }
inline constexpr uint64_t kAddressSeeding = 1;
#else
// The loader picks its address at random, as it does all others, which thus need no seed.
alignas(2) inline constexpr char kHashSeed[2] = {};
inline uint64_t OddHashSeed() { return reinterpret_cast<uintptr_t>(&kHashSeed[1]); }
inline constexpr uint64_t kAddressSeeding = 0;
#endif

inline uint64_t HashCombine(uint64_t hash, uint64_t value) {
  const uint64_t mixed = (hash * OddHashSeed() + value) * 0x9E3779B97F4A7C15U;
  return mixed ^ (mixed >> 32);
}

// Other key types define `Hash` in their own namespace, and `==`.
inline uint64_t Hash(uint64_t key) { return HashCombine(1, key); }
inline uint64_t Hash(const void* key) {
  return HashCombine(kAddressSeeding, reinterpret_cast<uintptr_t>(key));
}

// Abseil's hash will not do: its seed is an address, and on 32 bits a long text gets no seed.
inline uint64_t HashText(std::string_view text) {
  uint64_t hash = Hash(uint64_t{text.size()});
  for (; text.size() >= sizeof(uint64_t); text.remove_prefix(sizeof(uint64_t))) {
    uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof(word));
    hash = HashCombine(hash, word);
  }
  uint64_t rest = 0;
  for (const char byte : text) rest = rest << 8 | static_cast<uint8_t>(byte);
  return HashCombine(hash, rest);
}

template <typename Key, typename Value>
class Map {
 public:
  explicit Map(Arena& arena) : arena_(&arena) {}
  // With room for `expected` entries.
  Map(Arena& arena, size_t expected)
      : arena_(&arena),
        entries_(arena.NewArray<Entry>(std::bit_ceil(expected + expected / 3 + 2))) {}

  size_t size() const { return size_; }

  // The value of `key`, or null. The pointer lasts until the next insertion.
  Value* Find(const Key& key) const {
    if (size_ == 0) return nullptr;
    Entry& entry = Probe(key, TagOf(key));
    return entry.tag != 0 ? &entry.value : nullptr;
  }

  // The value of `key`, value-initialized if new. The reference lasts until the next insertion.
  Value& operator[](const Key& key) {
    if (size_ * 4 >= entries_.size() * 3) [[unlikely]] {
      Grow();
    }
    const uint32_t tag = TagOf(key);
    Entry& entry = Probe(key, tag);
    if (entry.tag == 0) {
      entry.tag = tag;
      entry.key = key;
      ++size_;
    }
    return entry.value;
  }

 private:
  struct Entry {
    Key key{};
    uint32_t tag = 0;  // 0 while the entry is free.
    Value value{};
  };

  static uint32_t TagOf(const Key& key) {
    return static_cast<uint32_t>((Hash(key) * 0x9E3779B97F4A7C15U) >> 32) | 0x80000000U;
  }

  Entry& Probe(const Key& key, uint32_t tag) const {
    for (size_t index = tag;; ++index) {
      Entry& entry = entries_[index & (entries_.size() - 1)];
      if (entry.tag == 0 || (entry.tag == tag && entry.key == key)) return entry;
    }
  }

  [[gnu::noinline]] void Grow() {
    const std::span<Entry> old = entries_;
    entries_ = arena_->NewArray<Entry>(old.empty() ? 16 : old.size() * (size_ < 512 ? 4 : 2));
    for (const Entry& entry : old) {
      if (entry.tag != 0) Probe(entry.key, entry.tag) = entry;
    }
  }

  Arena* arena_;
  std::span<Entry> entries_;
  size_t size_ = 0;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_MAP_H_
