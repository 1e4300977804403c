// SPDX-License-Identifier: Apache-2.0
//
// The formatter's style, from `.editorconfig` files.
#ifndef SAMPLES_FORMAT_EDITOR_CONFIG_H_
#define SAMPLES_FORMAT_EDITOR_CONFIG_H_

#include <filesystem>

#include "umber/format.h"

namespace umber::cli {

// `style`, with what the `.editorconfig` files above `file` say of it. May throw CallError.
FormatStyle StyleOf(const std::filesystem::path& file, FormatStyle style = {});

}  // namespace umber::cli

#endif  // SAMPLES_FORMAT_EDITOR_CONFIG_H_
