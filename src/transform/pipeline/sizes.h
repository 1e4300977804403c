// SPDX-License-Identifier: Apache-2.0
//
// The sizes that are settled at pipeline creation.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_SIZES_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_SIZES_H_

#include "src/transform/context.h"
#include "src/transform/pipeline/overrides.h"

namespace umber::transform {

// Sets the workgroup size, the subgroup size and the workgroup memory size, or reports why not.
void SettlePipelineSizes(Context& context, Overrides& overrides);

// The variable's store type, with an override count substituted. Reports a count that is invalid.
const Type* SizedType(Context& context, Overrides& overrides, const ast::ModuleVariable& variable);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_SIZES_H_
