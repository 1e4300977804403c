// SPDX-License-Identifier: Apache-2.0
//
// Describes a resolved module.
#ifndef UMBER_SRC_REFLECT_REFLECT_H_
#define UMBER_SRC_REFLECT_REFLECT_H_

#include <optional>

#include "src/ast/module.h"
#include "src/base/work_budget.h"
#include "umber/reflection.h"

namespace umber::reflect {

// Gives nothing if an arena runs out of memory. The caller needs a `GuardMemory` for the rest.
std::optional<Reflection> ReflectModule(const ast::Module& module, WorkBudget& work);

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_REFLECT_H_
