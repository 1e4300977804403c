// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/buffer.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "src/base/float_text.h"
#include "src/base/inlining.h"
#include "src/base/limits.h"

namespace umber::writer::text {

Snippet Snippet::Copy(Arena& arena, std::string_view text) {
  char* copy = arena.Uninitialized<char>(std::max(text.size(), kPadded));
  std::memcpy(copy, text.data(), text.size());
  return {{copy, text.size()}};
}

Buffer::Buffer(Arena& arena, size_t capacity) : arena_(&arena) {
  capacity = std::min(capacity, limits::kOutputBytes - kSlack);
  begin_ = next_ = arena.Uninitialized<char>(capacity + kSlack);
  limit_ = begin_ + capacity;
}

UMBER_NOINLINE void Buffer::Grow(size_t more) {
  constexpr size_t kLeastGrowth = 2048;
  const std::string_view old = view();
  const size_t needed = old.size() + more;
  if (needed > limits::kOutputBytes - kSlack) arena_->Abandon(Failure::kOutputSize);
  *this = Buffer(*arena_, needed * 3 + kLeastGrowth);
  next_ = std::copy(old.begin(), old.end(), begin_);
}

UMBER_NOINLINE Buffer& Buffer::AppendSlowly(std::string_view text) { return *this << text; }

template <typename Integer>
UMBER_NOINLINE Buffer& Buffer::AppendInteger(Integer number) {
  constexpr size_t kMostDigits = std::numeric_limits<Integer>::digits10 + 1;
  char* const start = Extend(kMostDigits);
  next_ = std::to_chars(start, start + kMostDigits, number).ptr;
  return *this;
}

UMBER_NOINLINE Buffer& Buffer::operator<<(uint32_t number) {
  if (number > 9 || next_ > limit_) return AppendInteger(number);
  return *this << static_cast<char>('0' + number);
}

Buffer& Buffer::operator<<(uint64_t number) { return AppendInteger(number); }

namespace {

template <typename Real>
Buffer& WriteWithPoint(Buffer& out, Real number) {
  FloatText digits;
  const std::string_view text = SpellShortest(number, digits);
  if (text.find('.') != std::string_view::npos) return out << text;
  const size_t exponent = std::min(text.find('e'), text.size());
  return out << text.substr(0, exponent) << ".0" << text.substr(exponent);
}

}  // namespace

Buffer& Buffer::operator<<(double number) { return WriteWithPoint(*this, number); }

// The fewest decimals that come nearer to `magnitude` than to the next float. There are at most 11,
// and 24 bits times 10^11 are exact in a double, so nothing here is rounded but the last digit.
Buffer& Buffer::AppendFraction(float magnitude) {
  const auto next = std::bit_cast<float>(std::bit_cast<uint32_t>(magnitude) + 1);
  double tolerance = (double{next} - magnitude) / 2;
  double scaled = magnitude;
  double error = 0;
  int64_t digits = 0;
  size_t count = 0;
  do {
    ++count;
    scaled *= 10;
    tolerance *= 10;
    digits = static_cast<int64_t>(scaled + 0.5);  // NOLINT(bugprone-incorrect-roundings)
    error = static_cast<double>(digits) - scaled;
  } while (std::fabs(error) >= tolerance);
  if (error == 0.5) digits &= ~int64_t{1};  // A tie goes to even.

  char* const first = Extend(count);
  auto rest = static_cast<uint32_t>(digits);  // Nine digits tell any two floats apart.
  for (char* at = first + count; at != first; rest /= 10)
    *--at = static_cast<char>('0' + rest % 10);
  return *this;
}

Buffer& Buffer::operator<<(float number) {
  if (std::signbit(number)) *this << '-';
  const float magnitude = std::fabs(number);
  if (magnitude <= 0x1p24F) {
    const auto whole = static_cast<uint32_t>(magnitude);
    if (static_cast<float>(whole) == magnitude) return *this << whole << ".0";
    // Below this, an exponent is shorter.
    if (magnitude >= 0.001F) return (*this << whole << '.').AppendFraction(magnitude);
  }
  // Some compilers read a literal as a double and round that again. This is the one float whose
  // shortest form, 7.038531e-26, does not survive it.
  if (magnitude == 0x1.5c87fap-84F) return *this << "7.0385307e-26";

  return WriteWithPoint(*this, magnitude);
}

}  // namespace umber::writer::text
