// SPDX-License-Identifier: Apache-2.0
//
// Reading SPIR-V from C. A build without the part `spirv_reader` leaves this file out.
#include "umber/spirv_reader.h"

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"

const char* umber_options_set_spirv(UmberOptions* options, const char* name, const char* value) {
  return umber::RunSetter(*options, [&] {
    const umber::SpirvOptionResult result =
        umber::SetSpirvOption(options->parts.spirv, name, value);
    return umber::ErrorOf(result.ok, result.diagnostics);
  });
}

UmberProgram* umber_program_from_spirv(const uint32_t* words, size_t word_count,
                                       const UmberOptions* options) {
  const auto read = [&] {
    umber::SpirvOptions own = options != nullptr ? options->parts.spirv : umber::SpirvOptions();
    own.parse = umber::ParseOptionsOf(options);
    return umber::Program::FromSpirv({words, word_count}, own);
  };
  return umber::NewCProgram(umber::GuardMemory(read, umber::ProgramAccess::OutOfMemory));
}
