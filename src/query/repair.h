// SPDX-License-Identifier: Apache-2.0
//
// The linker takes only files that parse, so half-typed code is mended before it is asked for
// types.
#ifndef UMBER_SRC_QUERY_REPAIR_H_
#define UMBER_SRC_QUERY_REPAIR_H_

#include <string>

namespace umber::query {

// Closes what is open and blanks out what does not parse. No offset moves. If that does not give a
// text that parses, the result is `text`.
std::string Repaired(const std::string& text);

}  // namespace umber::query

#endif  // UMBER_SRC_QUERY_REPAIR_H_
