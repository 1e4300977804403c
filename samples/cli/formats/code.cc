// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/code.h"

#include <utility>

#include "umber/spirv_tools.h"

namespace umber::cli {

void WriteCode(const Program& program, Translation& translation) {
  std::vector<Output> outputs = translation.GenerateEach(program);
  if (translation.failed()) return;
  translation.DescribeIfAsked(program, outputs);
  translation.AddArtifacts(program, std::move(outputs));
}

void WriteAssembly(const Program& program, Translation& translation) {
  WriteCode(program, translation);
  if (!translation.failed()) Disassemble(translation);
}

void Disassemble(Translation& translation) {
  for (Artifact& artifact : translation.artifacts) {
    SpirvToolsResult assembly = DisassembleSpirv(std::exchange(artifact.words, {}));
    if (!assembly.ok) throw CallError("cannot disassemble: " + assembly.text);
    artifact.text = std::move(assembly.text);
  }
}

void WriteModule(const Program& program, Translation& translation) {
  translation.CheckLayoutsIfAsked(program);
  Output output = Generate(program, translation.options);
  if (!translation.Keep(output)) return;
  translation.ValidateIfAsked(output);
  translation.DescribeIfAsked(program, {});
  translation.artifacts.push_back({std::move(output.text)});
}

void WriteAst(const Program& program, Translation& translation) {
  translation.artifacts.push_back({NotEmpty(program.DumpAst())});
}

// Checks pipeline creation too, if the request describes a pipeline.
void WriteNothing(const Program& program, Translation& translation) {
  const Options& options = translation.options;
  const bool pipeline = !options.overrides.empty() || translation.request.validate;
  if (!options.entry_point.empty() || (pipeline && !program.entry_points().empty())) {
    translation.GenerateEach(program);
  } else {
    translation.CheckLayoutsIfAsked(program);
  }
}

}  // namespace umber::cli
