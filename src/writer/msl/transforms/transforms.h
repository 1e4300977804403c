// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only MSL needs.
#ifndef UMBER_SRC_WRITER_MSL_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_MSL_TRANSFORMS_TRANSFORMS_H_

#include "src/transform/transform.h"

namespace umber::writer::msl {

void AddMetalBindings(transform::Context& context);
void AddMetalBuiltins(transform::Context& context);

}  // namespace umber::writer::msl

#endif  // UMBER_SRC_WRITER_MSL_TRANSFORMS_TRANSFORMS_H_
