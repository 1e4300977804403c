// SPDX-License-Identifier: Apache-2.0

#include "src/reflect/reflect.h"

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"

namespace umber {

Reflection Reflect(const Program& program) {
  if (!program.ok()) return {};
  WorkBudget work;
  return GuardMemory([&] { return reflect::ReflectModule(ProgramAccess::ModuleOf(program), work); })
      .value_or(Reflection{.too_large = true});
}

}  // namespace umber
