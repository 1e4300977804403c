// SPDX-License-Identifier: Apache-2.0

#include "src/reflect/reflect.h"

#include "src/api/program_data.h"

namespace umber {

Reflection Reflect(const Program& program) {
  return program.ok() ? reflect::ReflectModule(ProgramAccess::ModuleOf(program)) : Reflection();
}

}  // namespace umber
