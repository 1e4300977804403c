// SPDX-License-Identifier: Apache-2.0

#include "src/writer/msl/reserved_words.h"

#include <algorithm>

#include "src/writer/text/names.h"

namespace umber::writer::msl {
namespace {

// C++'s keywords, and what Metal adds to them or the entry point's own text relies on.
constexpr text::WordList kReservedWords = std::string_view(
    " alignas alignof and and_eq asm auto bitand bitor break case catch char16_t char32_t class "
    "compl const const_cast constexpr continue decltype default delete do dynamic_cast else enum "
    "explicit export extern false for friend goto if inline main mutable namespace new noexcept "
    "not not_eq nullptr operator or or_eq private protected public register reinterpret_cast "
    "return signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq "
    "constant device fragment kernel object_data ray_data thread threadgroup threadgroup_barrier "
    "threadgroup_imageblock vertex metal as_type assert offsetof size_t ptrdiff_t intptr_t "
    "uintptr_t vec access array bias component level mem_flags sampler discard_fragment "
    "char8_t co_await co_return co_yield concept consteval constinit requires ");

// What Metal's headers declare outside their namespace, or as a macro in lower case.
constexpr text::WordList kDeclaredWords = std::string_view(
    " complex imaginary simd is_function_constant_defined nullptr_t max_align_t "
    "sampler_t event_t ");

// These start the names of types, such as `float`, `float3`, `float2x2` and `uint8_t`.
constexpr text::WordList kTypeStems = std::string_view(
    " bfloat bool char double float half int llong long quad short uchar uint ullong ulong ushort "
    "gradient gradientcube depthcube texturecube ");

constexpr std::string_view kReservedPrefixes[] = {
    "_",       "atomic_",   "depth2d",   "depthcube_", "memory_",     "simd_",
    "packed_", "texture1d", "texture2d", "texture3d",  "texturecube_"};

// `vector_float4` and `matrix_half2x2` are types too, but `vector_add` is free.
bool NamesAType(std::string_view name) {
  if (name.starts_with("vector_") || name.starts_with("matrix_"))
    name.remove_prefix(name.find('_') + 1);
  const std::string_view stem = name.substr(0, name.find_first_of("123456789"));
  return !stem.empty() && text::ListsWord(kTypeStems, stem);
}

}  // namespace

bool IsReservedInMetal(std::string_view name) {
  // Metal's macros have no lower case. Short names, such as VS, are not among them.
  const bool has_lower_case =
      std::ranges::any_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  if (!has_lower_case && name.size() > 2) return true;
  for (const std::string_view prefix : kReservedPrefixes) {
    if (name.starts_with(prefix)) return true;
  }
  return text::ListsWord(kReservedWords, name) || text::ListsWord(kDeclaredWords, name) ||
         NamesAType(name);
}

}  // namespace umber::writer::msl
