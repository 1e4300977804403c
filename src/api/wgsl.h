// SPDX-License-Identifier: Apache-2.0
//
// `Generate` for WGSL, which needs no lowering.
#ifndef UMBER_SRC_API_WGSL_H_
#define UMBER_SRC_API_WGSL_H_

#include <string_view>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "umber/generate.h"
#include "umber/options.h"

namespace umber {

// With no `entry_point`, prints the whole module.
void PrintWgsl(const ast::Module& module, const ast::Function* entry_point, const Options& options,
               Arena& arena, Diagnostics& diagnostics, Output& output);

// Reports what the caller's override values, bindings or names have made invalid in `text`.
void CheckPrintedWgsl(const ast::Module& module, const Options& options, std::string_view text,
                      Diagnostics& diagnostics);

}  // namespace umber

#endif  // UMBER_SRC_API_WGSL_H_
