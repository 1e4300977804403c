// SPDX-License-Identifier: Apache-2.0
//
// Fills C structs from the C++ ones that they mirror, by their descriptions (src/schema/fields.h).
#ifndef UMBER_SRC_C_API_MIRROR_H_
#define UMBER_SRC_C_API_MIRROR_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "src/schema/reflection_table.h"
#include "umber/umber_c_reflection.h"

namespace umber {

// Owns what the C structs point to. Strings and numbers stay in the C++ originals, which must
// therefore stay where they are.
class CMirror {
 public:
  // A field that C lacks.
  void Copy(const auto&) {}

  // A C enum has the values of its C++ one; a test holds it to that.
  template <typename From, typename To>
  void Copy(const From& from, To& to) {
    if constexpr (Described<const From>) {
      VisitFields(from, [&](const Field&, const auto& value, auto in_c) {
        std::apply([&](auto&... members) { this->Copy(value, members...); }, in_c(to));
      });
    } else if constexpr (std::is_enum_v<From>) {
      to = static_cast<To>(from);
    } else {
      to = To{from};
    }
  }

  void Copy(const std::string& from, const char*& to) { to = from.c_str(); }
  void Copy(const std::array<uint32_t, 3>& from, uint32_t (&to)[3]) { std::ranges::copy(from, to); }
  void Copy(const std::vector<uint32_t>& from, UmberIndices& to) { Copy(from, to.items, to.count); }

  // The indices of the bits that are set.
  void Copy(const std::vector<bool>& from, UmberIndices& to) {
    auto* indices = Allocate<uint32_t>(from.size());
    to = {indices, 0};
    for (uint32_t i = 0; i < from.size(); ++i) {
      if (from[i]) indices[to.count++] = i;
    }
  }

  template <typename From, typename To>
  void Copy(const std::optional<From>& from, const To*& to) {
    to = nullptr;
    if (from) Copy(*from, to);
  }

  template <typename From, typename To>
  void Copy(const From& from, const To*& to) {
    if constexpr (std::same_as<From, To>) {
      to = &from;
    } else {
      auto* copy = Allocate<To>(1);
      Copy(from, *copy);
      to = copy;
    }
  }

  // A list. Where its elements are structs, `To` is a pointer to one.
  template <typename List, typename To>
  void Copy(const List& from, const To*& to, size_t& count) {
    count = from.size();
    if constexpr (std::same_as<typename List::value_type, To>) {
      to = from.data();
    } else {
      To* items = Allocate<To>(count);
      for (size_t i = 0; i < count; ++i) Copy(from[i], items[i]);
      to = items;
    }
  }

  void Copy(const Version& from, uint32_t& major, uint32_t& minor) {
    major = from.major;
    minor = from.minor;
  }

  void Copy(const Range& from, UmberPosition& start, UmberPosition& end) {
    for (auto [at, to] : {std::pair(from.start, &start), std::pair(from.end, &end)}) {
      *to = {at.line, at.column, at.offset, at.utf16_column, at.utf16_offset};
    }
  }

 private:
  // Zeroed.
  template <typename T>
  T* Allocate(size_t count) {
    if (count == 0) return nullptr;
    auto* items = reinterpret_cast<T*>(blocks_.emplace_back(count * sizeof(T)).data());
    std::uninitialized_value_construct_n(items, count);
    return items;
  }

  std::vector<std::vector<std::byte>> blocks_;
};

}  // namespace umber

#endif  // UMBER_SRC_C_API_MIRROR_H_
