// SPDX-License-Identifier: Apache-2.0
//
// Describes a resolved module.
#ifndef UMBER_SRC_REFLECT_REFLECT_H_
#define UMBER_SRC_REFLECT_REFLECT_H_

#include "src/ast/module.h"
#include "umber/reflection.h"

namespace umber::reflect {

Reflection ReflectModule(const ast::Module& module);

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_REFLECT_H_
