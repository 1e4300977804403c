// SPDX-License-Identifier: Apache-2.0
//
// Options from JSON, as in the command line's --options. This is the part `options_file`.
#ifndef UMBER_OPTIONS_FILE_H_
#define UMBER_OPTIONS_FILE_H_

#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/options.h"
#include "umber/program.h"

namespace umber {

struct OptionsFile {
  // If false, the rest has its defaults, and `diagnostics` holds the first error, unless there was
  // no memory even for an `out-of-memory` diagnostic.
  bool ok = false;
  std::vector<Diagnostic> diagnostics;

  Options options;
  ParseOptions parse_options;  // From "allowed_extensions", "dialect" and "memory_budget".
  bool has_target = false;     // Whether the file chose `options.target`.
  bool has_allowed_extensions = false;
};

// Reads an object whose keys are the fields of Options, "allowed_extensions" and "dialect".
// An unknown key is an error, and a missing one keeps its default. A "glsl_version" of 400 or more
// turns "glsl_desktop" on.
//
//   {"target": "msl", "overrides": {"gain": 2}, "hidden_values": [{"kind": "first-vertex"}]}
UMBER_API OptionsFile ReadOptionsJson(std::string_view json);

}  // namespace umber

#endif  // UMBER_OPTIONS_FILE_H_
