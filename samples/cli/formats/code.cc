// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/code.h"

#include <utility>

#include "umber/spirv_tools.h"

namespace umber::cli {

void WriteCode(const Program& program, Translation& translation) {
  auto outputs = translation.GenerateEach(program);
  for (auto& [name, output] : outputs) {
    translation.artifacts.push_back({std::move(output.text), std::move(output.spirv),
                                     std::string(outputs.size() > 1 ? name : "")});
  }
}

void WriteAssembly(const Program& program, Translation& translation) {
  WriteCode(program, translation);
  if (translation.failed()) return;
  for (Artifact& artifact : translation.artifacts) {
    SpirvToolsResult assembly = DisassembleSpirv(std::exchange(artifact.words, {}));
    if (!assembly.ok) throw CallError("cannot disassemble: " + assembly.text);
    artifact.text = std::move(assembly.text);
  }
}

void WriteModule(const Program& program, Translation& translation) {
  WriteCode(program, translation);
}

void WriteAst(const Program& program, Translation& translation) {
  translation.artifacts.push_back({program.DumpAst()});
}

// Checks pipeline creation too, if the request describes a pipeline.
void WriteNothing(const Program& program, Translation& translation) {
  const Options& options = translation.options;
  const bool pipeline = !options.overrides.empty() || translation.request.validate;
  if (!options.entry_point.empty() || (pipeline && !program.entry_points().empty())) {
    translation.GenerateEach(program);
  }
}

}  // namespace umber::cli
