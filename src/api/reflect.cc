// SPDX-License-Identifier: Apache-2.0

#include "src/reflect/reflect.h"

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"

namespace umber {

Reflection reflect::ReflectProgram(const Program& program) {
  PassOnOutOfMemory(program.ok(), program.diagnostics());
  return program.ok() ? ReflectModule(ProgramAccess::ModuleOf(program)) : Reflection();
}

Reflection Reflect(const Program& program) {
  if (!program.ok()) return {};
  return GuardMemory([&] { return reflect::ReflectProgram(program); },
                     [] { return Reflection{.too_large = true}; });
}

}  // namespace umber
