// SPDX-License-Identifier: Apache-2.0
//
// Numeric literals.
#ifndef UMBER_SRC_READER_NUMBER_H_
#define UMBER_SRC_READER_NUMBER_H_

#include <cstdint>
#include <optional>

#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/inlining.h"
#include "src/reader/text.h"

namespace umber::reader {

enum class NumberFault : uint8_t {
  kNone,
  kLeadingZero,
  kNoDigits,
  kSuffix,  // Letters follow that are no suffix for it.
  kRange,
  kInexact,
};

struct Number {
  const char* end;  // After the longest literal there, and its suffix.
  ast::Lane value;  // Meaningless after a fault.
  ast::TypeKind type;
  NumberFault fault = NumberFault::kNone;
};

// `text` starts with a digit, or a point and a digit, and ends with a null.
Number ReadNumber(const char* text);

// The same for most literals, in a third of the time: a decimal integer of up to nine digits, with
// a `u` or no suffix. Nothing for any other. `text` starts with a digit.
UMBER_INLINE std::optional<Number> ReadSmallInteger(const char* text) {
  const char* end = text;
  uint32_t value = 0;
  do {
    value = value * 10 + static_cast<uint32_t>(*end - '0');
  } while (IsDigit(*++end));
  if (*end == '.' || end - text > (*text == '0' ? 1 : 9)) return std::nullopt;
  if (!IsAsciiNameByte(*end)) return Number{end, {value}, ast::TypeKind::kAbstractInt};
  if (*end != 'u' || IsAsciiNameByte(end[1])) return std::nullopt;
  return Number{end + 1, {value}, ast::TypeKind::kU32};
}

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_NUMBER_H_
