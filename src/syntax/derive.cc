// SPDX-License-Identifier: Apache-2.0
//
// Makes a program from another one.
#include <utility>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"

namespace umber {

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
                         file.origin, file.first_line);
    }
    return fill(module, arena, diagnostics);
  };
  const auto derive = [&] {
    auto data = Check(old.options, old.module.sources.next_offset(), copy_and_fill);
    if (data->ok) {
      data->print = derivation == Derivation::kClone ? old.print : Print;
      if (derivation == Derivation::kClone) data->diagnostics = old.diagnostics;
    }
    return Program(std::move(data));
  };
  return GuardMemory(derive, OutOfMemory);
}

}  // namespace umber
