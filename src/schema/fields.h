// SPDX-License-Identifier: Apache-2.0
//
// How a public struct is described, once, for JSON, for C and for setting by name.
//
// The description is an overload of `VisitFields(self, visit)`. For each field, in the order of the
// JSON, it calls `visit(field, value, in_c)`: a `Field`, the member itself, and a function that
// takes the matching C struct and ties the members that mirror this one. Only the C API calls that
// function, so nothing else needs the C headers.
#ifndef UMBER_SRC_SCHEMA_FIELDS_H_
#define UMBER_SRC_SCHEMA_FIELDS_H_

#include <concepts>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace umber {

// When a field is written to JSON.
enum class InJson : uint8_t {
  kAlways,
  kNever,
  kIfSet,    // Unless it is absent, empty, zero, false or "none".
  kInlined,  // If it is present, its own fields stand in its place.
  // The two results of `When`.
  kThisTime,
  kNotThisTime,
};

constexpr InJson When(bool condition) {
  return condition ? InJson::kThisTime : InJson::kNotThisTime;
}

struct Field {
  std::string_view name;
  InJson in_json = InJson::kAlways;
  std::string_view help;  // Of an option.
};

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

template <typename T>
concept Described = requires(T& value) { VisitFields(value, 0); };

// `c_members` lists in parentheses the members of the C struct `c`. What follows fills in `Field`.
#define UMBER_FIELD_AS(name, c_members, ...)  \
  visit(Field{#name, __VA_ARGS__}, self.name, \
        []([[maybe_unused]] auto& c) { return std::tie c_members; })
// For a field that has the same name in C.
#define UMBER_FIELD(name, ...) UMBER_FIELD_AS(name, (c.name), __VA_ARGS__)
// For a field that is a pointer and a count in C.
#define UMBER_LIST(name, count, ...) UMBER_FIELD_AS(name, (c.name, c.count), __VA_ARGS__)

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_FIELDS_H_
