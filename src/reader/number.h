// SPDX-License-Identifier: Apache-2.0
//
// Numeric literals.
#ifndef UMBER_SRC_READER_NUMBER_H_
#define UMBER_SRC_READER_NUMBER_H_

#include <cstdint>

#include "src/ast/types/type.h"
#include "src/ast/types/value.h"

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
  NumberFault fault;
};

// `text` starts with a digit, or a point and a digit, and ends with a null.
Number ReadNumber(const char* text);

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_NUMBER_H_
