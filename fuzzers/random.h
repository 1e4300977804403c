// SPDX-License-Identifier: Apache-2.0
//
// Seeded choices that are the same with every compiler and standard library.
#ifndef UMBER_FUZZERS_RANDOM_H_
#define UMBER_FUZZERS_RANDOM_H_

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace umber::fuzz {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // SplitMix64.
  uint32_t Word() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return static_cast<uint32_t>(mixed >> 32);
  }
  uint32_t Below(size_t limit) { return static_cast<uint32_t>(Word() % limit); }
  bool OneIn(uint32_t count) { return Below(count) == 0; }

  template <typename Items>
  auto Pick(const Items& items) {
    return std::data(items)[Below(std::size(items))];
  }
  template <typename T>
  T Pick(std::initializer_list<T> items) {
    return items.begin()[Below(items.size())];
  }

 private:
  uint64_t state_;
};

}  // namespace umber::fuzz

#endif  // UMBER_FUZZERS_RANDOM_H_
