// SPDX-License-Identifier: Apache-2.0
//
// What the C API's files share: the handles, and the storage of C structs that mirror C++ ones.
#ifndef UMBER_SRC_C_API_MIRROR_H_
#define UMBER_SRC_C_API_MIRROR_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "umber/program.h"
#include "umber/umber_c.h"

namespace umber {

// Owns C structs. Their strings point into the C++ originals, which must stay where they are.
class CMirror {
 public:
  template <typename T>
  const T* Keep(const T& value) {
    return std::construct_at(Allocate<T>(1), value);
  }

  template <typename T>
  static const T* Optional(const std::optional<T>& value) {
    return value ? &*value : nullptr;
  }

  const UmberBindingPoint* Optional(const std::optional<BindingPoint>& point) {
    return point ? Keep(UmberBindingPoint{point->group, point->binding}) : nullptr;
  }

  // An array of `convert(item)`.
  template <typename Items, typename Convert>
  auto* Array(const Items& items, Convert convert) {
    auto* array = Allocate<decltype(convert(items[0]))>(items.size());
    for (size_t i = 0; i < items.size(); ++i) std::construct_at(array + i, convert(items[i]));
    return array;
  }

  // An array of pointers to `convert(item, *this)`.
  template <typename Items, typename Convert>
  auto* List(const Items& items, Convert convert) {
    const auto* next = Array(items, [&](const auto& item) { return convert(item, *this); });
    return Array(items, [&](const auto&) { return next++; });
  }

 private:
  template <typename T>
  T* Allocate(size_t count) {
    if (count == 0) return nullptr;
    return static_cast<T*>(AllocateBytes(count * sizeof(T)));
  }

  void* AllocateBytes(size_t size) {
    return blocks_.emplace_back(std::make_unique<std::byte[]>(size)).get();
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
};

// Holds a C enum to a C++ one: both must end on the same value.
template <auto kLastOfC, auto kLast>
constexpr auto ToCEnum(decltype(kLast) value) {
  static_assert(static_cast<int>(kLastOfC) == static_cast<int>(kLast));
  return static_cast<decltype(kLastOfC)>(value);
}

constexpr UmberStage ToCStage(Stage stage) {
  return ToCEnum<UMBER_STAGE_COMPUTE, Stage::kCompute>(stage);
}

struct CDiagnostics : UmberDiagnostics {
  Program program;  // Holds the source.
  std::span<const Diagnostic> originals;
  CMirror mirror;
};

}  // namespace umber

struct UmberProgram {
  umber::Program program;
  umber::CDiagnostics diagnostics;
};

#endif  // UMBER_SRC_C_API_MIRROR_H_
