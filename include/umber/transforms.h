// SPDX-License-Identifier: Apache-2.0
//
// Transforms that give a new program and leave the old one untouched.
//
// Each but `Clone` works through the WGSL writer: the new program's `source` is its own text,
// without the comments of the old one, and its diagnostics speak of that text. If a transform
// fails, the new program is not `ok` and says why. A program that is not `ok` comes back as it is.
// All of them work within the default memory budget.
#ifndef UMBER_TRANSFORMS_H_
#define UMBER_TRANSFORMS_H_

#include <span>
#include <string_view>

#include "umber/export.h"
#include "umber/options.h"
#include "umber/program.h"

namespace umber {

// Shares no memory with `program`, as a copy does.
UMBER_API Program Clone(const Program& program);

// Keeps only the entry point, and what it reaches.
UMBER_API Program SingleEntryPoint(const Program& program, std::string_view entry_point);

// Turns each override that is given a value into a `const`. The others stay overrides.
UMBER_API Program SubstituteOverrides(const Program& program,
                                      std::span<const OverrideValue> values);

// Changes @group and @binding. Resources that are not listed keep theirs.
UMBER_API Program RemapBindings(const Program& program, std::span<const BindingMapping> bindings);

// Gives short names to all but entry points and overrides that have no @id.
UMBER_API Program RenameAll(const Program& program);

}  // namespace umber

#endif  // UMBER_TRANSFORMS_H_
