// SPDX-License-Identifier: Apache-2.0

#include "src/base/float_text.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "absl/strings/charconv.h"
#include "absl/strings/str_format.h"

namespace umber {
namespace {

template <typename Float>
bool ReadsBackAs(const char* begin, const char* end, double number) {
  Float read = 0;
  return absl::from_chars(begin, end, read).ec == std::errc() && read == number;
}

}  // namespace

std::string_view SpellByTrial(double number, bool is_single, FloatText& text) {
  const auto reads_back = is_single ? ReadsBackAs<float> : ReadsBackAs<double>;
  int size = 0;
  int decimals = 0;
  char* mark = nullptr;  // Of the exponent.
  for (;; ++decimals) {
    size = absl::SNPrintF(text, sizeof(text), "%.*e", decimals, number);
    if (!std::isfinite(number)) return {text, static_cast<size_t>(size)};
    mark = std::find(text, text + size, 'e');
    if (decimals + 1 == DBL_DECIMAL_DIG || reads_back(text, text + size, number)) break;
    // A power of two stands for more numbers above it than below, so the next digit up may serve.
    if (mark[-1] == '9') continue;
    ++mark[-1];
    if (reads_back(text, text + size, number)) break;
  }

  // The form without an exponent wins unless it is longer.
  int exponent = 0;
  std::from_chars(mark + (mark[1] == '+' ? 2 : 1), text + size, exponent);
  const int places = std::max(decimals - exponent, 0);
  const int sign = std::signbit(number) ? 1 : 0;
  if (sign + std::max(exponent, 0) + 1 + (places > 0 ? places + 1 : 0) <= size) {
    size = absl::SNPrintF(text, sizeof(text), "%.*f", places, number);
  }
  return {text, static_cast<size_t>(size)};
}

}  // namespace umber
