// SPDX-License-Identifier: Apache-2.0

#include "src/writer/wgsl/tokens.h"

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iterator>

#include "src/base/float_text.h"
#include "src/reader/number.h"
#include "src/reader/text.h"

namespace umber::writer::wgsl {
namespace {

// Deeper blocks are indented no further, so that the text is never much longer than its tokens.
constexpr size_t kDeepestIndent = 24;

constexpr bool IsWordByte(char c) { return reader::IsAsciiNameByte(c) || !reader::IsAscii(c); }

std::string_view SuffixOf(const ast::Type& type) { return ast::InfoOf(type.kind).suffix; }

// The fewest digits that the lexer, given them with the type's suffix, takes for `number`. It
// rounds twice and refuses what passes the greatest value, so it alone can judge them.
std::string_view ShortestDigits(double number, const ast::Type& type, FloatText& digits) {
  const auto spell = [&](int precision) { return SpellRounded(number, precision, digits); };
  const auto reads_back = [&](std::string_view text) {
    digits[text.size()] = SuffixOf(type)[0];
    digits[text.size() + 1] = '\0';
    const reader::Number read = reader::ReadNumber(digits);
    return read.fault == reader::NumberFault::kNone && read.value.AsFloat() == number;
  };
  if (number < 1e9 && number == std::floor(number)) {
    return {digits, std::to_chars(digits, std::end(digits), static_cast<uint32_t>(number)).ptr};
  }
  if (type.Has(ast::kAbstract) || type.Has(ast::kHas64Bits)) return SpellShortest(number, digits);
  // The digits that identify a `float` suit nearly every f32, and are quick to find.
  std::string_view text =
      type.Is(ast::TypeKind::kF32) ? SpellShortest(static_cast<float>(number), digits) : spell(1);
  for (int precision = 2; !reads_back(text) && precision <= DBL_DECIMAL_DIG; ++precision) {
    text = spell(precision);
  }
  return text;
}

}  // namespace

bool TokenWriter::EndsInWord() const { return out_.size() != 0 && IsWordByte(out_.view().back()); }

void TokenWriter::Put(std::string_view token) {
  if (out_.size() != 0) {
    const char last = out_.view().back();
    const char first = token[0];
    const bool doubles = last == first && (first == '-' || first == '&');
    if (IsWordByte(last) ? IsWordByte(first) : doubles || (last == '/' && first == '*'))
      out_ << ' ';
  }
  out_ << token;
}

void TokenWriter::NewLine() {
  if (compact_) return;
  out_ << '\n';
  const size_t spaces = 2 * std::min(depth_, kDeepestIndent);
  std::fill_n(out_.Extend(spaces), spaces, ' ');
}

void TokenWriter::OpenBrace() {
  out_ << '{';
  ++depth_;
}

void TokenWriter::CloseBrace() {
  --depth_;
  if (out_.view().back() != '{') NewLine();
  out_ << '}';
}

void TokenWriter::PutLiteral(const ast::Literal& literal) {
  if (!literal.spelling.empty()) return Put(literal.spelling);
  const ast::Type& type = *literal.written_value->type;
  const ast::Lane lane = literal.written_value->lanes[0];
  if (type.IsBool()) return Put(lane.AsBool() ? "true" : "false");
  if (type.IsFloat()) {
    if (std::signbit(lane.AsFloat())) Put("-");
    FloatText digits;
    const std::string_view text = ShortestDigits(std::fabs(lane.AsFloat()), type, digits);
    Put(text);
    if (text.find_first_of(".e") == std::string_view::npos) out_ << ".0";
  } else if (type.IsUnsigned()) {
    if (EndsInWord()) out_ << ' ';
    out_ << lane.bits;
  } else if (lane.AsInt() == (&type == ast::kI32Type ? INT32_MIN : INT64_MIN)) {
    // The least integer is the negation of no literal.
    out_ << '~' << ~lane.bits;
  } else {
    if (lane.AsInt() < 0) Put("-");
    if (EndsInWord()) out_ << ' ';
    out_ << static_cast<uint64_t>(std::abs(lane.AsInt()));
  }
  out_ << SuffixOf(type);
}

}  // namespace umber::writer::wgsl
