// SPDX-License-Identifier: Apache-2.0
//
// Lowering: one entry point of a resolved module to the form that writers receive.
#ifndef UMBER_SRC_TRANSFORM_LOWER_H_
#define UMBER_SRC_TRANSFORM_LOWER_H_

#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/transform/capabilities.h"
#include "src/transform/lowered.h"
#include "src/transform/order.h"
#include "umber/options.h"

namespace umber::transform {

// Returns null after a pipeline-creation error, or one about the options or the target.
// If `stop_after` names a step of `order`, the later ones are left out. The result is then fit to
// be shown, but not to be written.
Lowered* Lower(const ast::Module& module, const ast::Function& entry_point, const Options& options,
               const Capabilities& capabilities, Order order, Arena& arena,
               Diagnostics& diagnostics, std::string_view stop_after = {});

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_LOWER_H_
