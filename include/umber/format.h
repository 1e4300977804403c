// SPDX-License-Identifier: Apache-2.0
//
// The formatter of WGSL and WESL. It needs the part `format`; docs/formatter.md has the style.
#ifndef UMBER_FORMAT_H_
#define UMBER_FORMAT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/program.h"

namespace umber {

struct FormatStyle {
  uint32_t width = 100;  // In code points. At least 1.
  uint32_t indent = 4;   // The columns of one level, from 1 to 16.
  bool tabs = false;     // Whether a level is written as a tab.
};

struct Formatted {
  bool ok = false;  // If false, `text` is empty.
  std::vector<Diagnostic> diagnostics;
  std::string text;
};

// Changes only blank space and trailing commas, and verifies that. The file needs to have no more
// than the right syntax. It may start with a byte order mark, which is kept.
UMBER_API Formatted FormatSource(SourceFile file, const FormatStyle& style = {});

}  // namespace umber

#endif  // UMBER_FORMAT_H_
