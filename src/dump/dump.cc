// SPDX-License-Identifier: Apache-2.0
//
// The public calls that show a tree.

#include "src/api/compilation.h"
#include "src/batch/batch.h"
#include "src/dump/lowered.h"
#include "src/dump/source_tree.h"

namespace umber {

std::string Program::DumpAst() const {
  if (!ok()) return {};
  return GuardMemory([&] {
    Arena arena;
    std::string_view text;
    arena.Run([&] { text = ast::Dump(data_->module, arena); });
    return std::string(text);
  });
}

Output DumpLowered(const Program& program, const Options& options, std::string_view stop_after) {
  return FromValidProgram<Output>(program, [&] {
    Compilation compilation(program, options);
    compilation.write = writer::DumpLowered;
    compilation.stop_after = stop_after;
    return compilation.Run();
  });
}

Outputs DumpAllLowered(const Program& program, const Options& options,
                       std::string_view stop_after) {
  return FromValidProgram<Outputs>(
      program, [&] { return GenerateEach(program, options, {writer::DumpLowered, stop_after}); });
}

}  // namespace umber
