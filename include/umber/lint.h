// SPDX-License-Identifier: Apache-2.0
//
// Warnings about valid code, and the mending of invalid code. They need the part `lint`, and
// docs/lints.md describes them.
#ifndef UMBER_LINT_H_
#define UMBER_LINT_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/program.h"

namespace umber {

// Each is also the code of its warnings.
UMBER_API std::span<const std::string_view> LintNames();

struct Lints {
  bool ok = false;  // False if the program is not valid, or a name is unknown.
  std::vector<Diagnostic> diagnostics;
};

// Runs the lints that `names` lists. The name "all" stands for all of them.
UMBER_API Lints Lint(const Program& program, std::span<const std::string> names);

// Whether the diagnostic has a fix that is the one cure for it, and not a guess at what was meant.
UMBER_API bool HasSureFix(const Diagnostic& diagnostic);

}  // namespace umber

#endif  // UMBER_LINT_H_
