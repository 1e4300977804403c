// SPDX-License-Identifier: Apache-2.0
//
// Words a syntax error, knowing the habits that authors bring from other languages.
#ifndef UMBER_SRC_READER_ADVICE_H_
#define UMBER_SRC_READER_ADVICE_H_

#include <string_view>

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/source_map.h"
#include "src/reader/token.h"

namespace umber::reader {

inline constexpr std::string_view kWeslAdvice =
    "this is WESL, which must be turned on: name the file '.wesl' or give --wesl, or in the "
    "library "
    "use 'Project::Link'";

// `token` is in a batch of the lexer, and stands where `expected` should.
void ReportUnexpected(const Token* token, std::string_view expected, const SourceMap::File& file,
                      Arena& arena, Diagnostics& diagnostics);

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_ADVICE_H_
