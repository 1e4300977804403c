// SPDX-License-Identifier: Apache-2.0
//
// The library's options, from a flag or from JSON. Both functions throw CallError.
#ifndef SAMPLES_CLI_SETTINGS_H_
#define SAMPLES_CLI_SETTINGS_H_

#include <string_view>

#include "samples/cli/request.h"

namespace umber::cli {

// These options belong to parsing, and so are not in the library's table.
inline constexpr std::string_view kAllowedExtensions = "allowed_extensions";
inline constexpr std::string_view kDialect = "dialect";

// `path` and `value` are as for SetOption. A target picks the format, unless there is one already.
void ApplySetting(std::string_view path, std::string_view value, Request& request);

// Replaces the options, so it comes before any setting. `file` names the JSON in errors.
void ApplyOptionsJson(std::string_view json, std::string_view file, Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_SETTINGS_H_
