// SPDX-License-Identifier: Apache-2.0
//
// Floats and doubles as text, with no regard to the locale.
#ifndef UMBER_SRC_BASE_FLOAT_TEXT_H_
#define UMBER_SRC_BASE_FLOAT_TEXT_H_

#include <charconv>
#include <concepts>
#include <cstddef>
#include <string_view>

namespace umber {

// Room for any such text, and for a suffix.
using FloatText = char[32];

// What printf's "%.*g" writes, for a `precision` from 1 to 17.
std::string_view SpellRounded(double number, int precision, FloatText& text);

// What `std::to_chars` writes for a finite number, found by trying each count of digits.
std::string_view SpellByTrial(double number, bool is_single, FloatText& text);

// The shortest text that reads back as `number`.
template <std::floating_point Float>
std::string_view SpellShortest(Float number, FloatText& text) {
  // Apple's C++ library has `to_chars` for floats only from macOS 13.3 and iOS 16.3 on. In
  // WebAssembly, its tables would be a fifth of the download.
#if defined(__wasm__) ||                                                             \
    (defined(__APPLE__) && __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ < 130300 && \
     __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ < 160300)
  return SpellByTrial(number, std::same_as<Float, float>, text);
#else
  return {text, static_cast<size_t>(std::to_chars(text, text + sizeof(text), number).ptr - text)};
#endif
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_FLOAT_TEXT_H_
