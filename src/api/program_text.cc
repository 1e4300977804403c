// SPDX-License-Identifier: Apache-2.0
//
// The text of a program whose files do not say what its tree does. It is apart from program.cc so
// that a host that only parses links no writer.
#include <string>

#include "src/api/program_data.h"
#include "umber/generate.h"

namespace umber {

std::string ProgramAccess::Print(const Program& program) {
  Options options = {.target = Target::kWgsl};
  options.memory_budget = OptionsOf(program).memory_budget;
  return Generate(program, options).text;
}

}  // namespace umber
