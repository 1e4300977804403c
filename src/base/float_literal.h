// SPDX-License-Identifier: Apache-2.0
//
// A float as the literal that WGSL, C++ and JSON all read.
#ifndef UMBER_SRC_BASE_FLOAT_LITERAL_H_
#define UMBER_SRC_BASE_FLOAT_LITERAL_H_

#include <concepts>
#include <string>

#include "src/base/float_text.h"

namespace umber {

// The shortest text of a finite number that cannot be taken for an integer: 3 is "3.0".
template <std::floating_point Float>
std::string FloatLiteral(Float number) {
  FloatText digits;
  std::string literal(SpellShortest(number, digits));
  if (literal.find_first_of(".e") == std::string::npos) literal += ".0";
  return literal;
}

}  // namespace umber

#endif  // UMBER_SRC_BASE_FLOAT_LITERAL_H_
