// SPDX-License-Identifier: Apache-2.0
//
// Names the encoding of a file that is not UTF-8, which the JSON parser's own message does not.
#ifndef UMBER_SRC_OPTIONS_FILE_ENCODING_H_
#define UMBER_SRC_OPTIONS_FILE_ENCODING_H_

#include <optional>
#include <string>
#include <string_view>

namespace umber {

// What to tell the author, or nothing if the text is UTF-8.
std::optional<std::string> FindWrongEncoding(std::string_view text);

}  // namespace umber

#endif  // UMBER_SRC_OPTIONS_FILE_ENCODING_H_
