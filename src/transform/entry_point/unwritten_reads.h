// SPDX-License-Identifier: Apache-2.0
//
// Finds the workgroup variables that are surely written before they are read, and so need no zeros.
#ifndef UMBER_SRC_TRANSFORM_ENTRY_POINT_UNWRITTEN_READS_H_
#define UMBER_SRC_TRANSFORM_ENTRY_POINT_UNWRITTEN_READS_H_

#include "src/ast/declaration.h"
#include "src/base/arena.h"
#include "src/transform/context.h"

namespace umber::transform {

// The workgroup variables of which some part may be read before the shader has written it, in the
// order of `lowered.variables`. The author's functions must have been cloned.
List<const ast::ModuleVariable*> FindUnwrittenReads(const Context& context);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ENTRY_POINT_UNWRITTEN_READS_H_
