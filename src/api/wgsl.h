// SPDX-License-Identifier: Apache-2.0
//
// `Generate` for WGSL, which needs no lowering, and what it shares with the public transforms.
#ifndef UMBER_SRC_API_WGSL_H_
#define UMBER_SRC_API_WGSL_H_

#include <span>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/copy/changes.h"
#include "umber/generate.h"
#include "umber/options.h"

namespace umber {

// For `Changes::override_values`. Reports an unknown key, or a value that does not fit.
List<const ast::Value*> ConvertOverrides(const ast::Module& module,
                                         std::span<const OverrideValue> values, Arena& arena,
                                         Diagnostics& diagnostics);

// Makes `changed` from the valid `module`, unless there has been an error. From here on, an error
// is the fault of the caller's values, bindings or name, and is reported as that.
bool ApplyChanges(const ast::Module& module, const copy::Changes& changes, ast::Module& changed,
                  Arena& arena, Diagnostics& diagnostics);

// With no `entry_point`, prints the whole module.
void PrintWgsl(const ast::Module& module, const ast::Function* entry_point, const Options& options,
               Arena& arena, Diagnostics& diagnostics, Output& output);

}  // namespace umber

#endif  // UMBER_SRC_API_WGSL_H_
