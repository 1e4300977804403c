// SPDX-License-Identifier: Apache-2.0
//
// Makes a program from another one.
#include <string>
#include <utility>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "umber/generate.h"

namespace umber {
namespace {

std::string PrintProgram(const Program& program) {
  Options options = {.target = Target::kWgsl};
  options.memory_budget = ProgramAccess::OptionsOf(program).memory_budget;
  return Generate(program, options).text;
}

}  // namespace

Program ProgramAccess::Failed(std::vector<Diagnostic> diagnostics) {
  auto data = std::make_shared<Program::Data>(ParseOptions(), 0);
  data->diagnostics = std::move(diagnostics);
  return Program(std::move(data));
}

Program ProgramAccess::Derive(const Program& original, Fill fill, Derivation derivation) {
  if (!original.ok()) return original;
  const Program::Data& old = *original.data_;
  const auto copy_and_fill = [&](ast::Module& module, Arena& arena, Diagnostics& diagnostics) {
    for (const SourceMap::File& file : old.module.sources.files()) {
      module.sources.Add(arena.Concatenate({file.name}), arena.Concatenate({file.text}),
                         file.origin);
    }
    return fill(module, arena, diagnostics);
  };
  const auto derive = [&] {
    auto data = Check(old.options, old.module.sources.next_offset(), copy_and_fill);
    if (data->ok) {
      data->print = derivation == Derivation::kClone ? old.print : PrintProgram;
      if (derivation == Derivation::kClone) data->diagnostics = old.diagnostics;
    }
    return Program(std::move(data));
  };
  return GuardMemory(derive, OutOfMemory);
}

}  // namespace umber
