// SPDX-License-Identifier: Apache-2.0
//
// All the entry points of a module as one MSL file, and so as one Metal library.
#ifndef UMBER_MSL_MODULE_H_
#define UMBER_MSL_MODULE_H_

#include <string>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/generate.h"
#include "umber/options.h"
#include "umber/program.h"

namespace umber {

struct MslModule {
  bool ok = false;  // If false, the rest is empty but for `diagnostics`.
  std::vector<Diagnostic> diagnostics;

  std::string text;
  Version version;  // Of MSL, that the file needs.
  std::vector<std::string> compiler_flags;
  // As `GenerateAll` gives them, but with no `text`: each entry point's name, slots and sizes.
  std::vector<Output> outputs;
};

// The target is MSL, whatever `options` says. Its other fields hold for every entry point.
UMBER_API MslModule GenerateMslModule(const Program& program, const Options& options = {});

}  // namespace umber

#endif  // UMBER_MSL_MODULE_H_
