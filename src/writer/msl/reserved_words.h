// SPDX-License-Identifier: Apache-2.0
//
// The names that an entry point cannot have. All other names get a suffix: see text/names.h.
#ifndef UMBER_SRC_WRITER_MSL_RESERVED_WORDS_H_
#define UMBER_SRC_WRITER_MSL_RESERVED_WORDS_H_

#include <string_view>

namespace umber::writer::msl {

// `name` must not be empty.
bool IsReservedInMetal(std::string_view name);

}  // namespace umber::writer::msl

#endif  // UMBER_SRC_WRITER_MSL_RESERVED_WORDS_H_
