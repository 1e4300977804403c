// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/buffer.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "src/base/float_text.h"
#include "src/base/limits.h"

namespace umber::writer::text {

Buffer::Buffer(Arena& arena, size_t capacity)
    : arena_(&arena),
      begin_(arena.Uninitialized<char>(capacity)),
      next_(begin_),
      end_(begin_ + capacity) {}

void Buffer::Grow(size_t more) {
  const std::string_view old = view();
  const size_t needed = old.size() + more;
  if (needed > limits::kOutputBytes) arena_->Abandon(Failure::kOutputSize);
  *this = Buffer(*arena_, std::min(needed * 3, limits::kOutputBytes));
  *this << old;
}

Buffer& Buffer::operator<<(uint64_t number) {
  if (number < 10) return *this << static_cast<char>('0' + number);
  char digits[20];
  const char* end = std::to_chars(digits, std::end(digits), number).ptr;
  return *this << std::string_view(digits, static_cast<size_t>(end - digits));
}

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

Buffer& Buffer::operator<<(float number) {
  if (std::signbit(number)) *this << '-';
  const float magnitude = std::fabs(number);
  if (magnitude <= 0x1p24F && magnitude == std::floor(magnitude)) {
    return *this << static_cast<uint32_t>(magnitude) << ".0";
  }
  // Some compilers read a literal as a double and round that again. This is the one float whose
  // shortest form, 7.038531e-26, does not survive it.
  if (magnitude == 0x1.5c87fap-84F) return *this << "7.0385307e-26";

  return WriteWithPoint(*this, magnitude);
}

}  // namespace umber::writer::text
