// SPDX-License-Identifier: Apache-2.0
//
// The size that a binding array has in the generated code.
#ifndef UMBER_SRC_TRANSFORM_EXTENSIONS_BINDING_ARRAYS_H_
#define UMBER_SRC_TRANSFORM_EXTENSIONS_BINDING_ARRAYS_H_

#include "src/transform/context.h"

namespace umber::transform {

// The variable's type, with the size that the caller gives if WGSL gives none.
const Type* SizedBindingArray(Context& context, const ast::ModuleVariable& source);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_EXTENSIONS_BINDING_ARRAYS_H_
