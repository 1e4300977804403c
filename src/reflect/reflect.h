// SPDX-License-Identifier: Apache-2.0
//
// Describes a resolved module.
#ifndef UMBER_SRC_REFLECT_REFLECT_H_
#define UMBER_SRC_REFLECT_REFLECT_H_

#include "src/ast/module.h"
#include "umber/reflection.h"

namespace umber::reflect {

Reflection ReflectModule(const ast::Module& module);

// `Reflect`, for a caller that has its own `GuardMemory`. In api, which can see into a `Program`.
Reflection ReflectProgram(const Program& program);

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_REFLECT_H_
