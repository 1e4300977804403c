// SPDX-License-Identifier: Apache-2.0
//
// Transforms that give a new program and leave the old one untouched.
//
// The new program is checked, within the memory budget and extensions that the old one was parsed
// with, and may outlive it. Its diagnostics and debug information speak of the author's files.
// Except for a clone, its `source` is its own WGSL text, without the author's comments; that is
// empty in a build without the WGSL writer.
//
// If a transform fails, the new program is not `ok` and says why. A program that is not `ok` comes
// back as it is.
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
