// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/translation.h"

#include <algorithm>
#include <utility>

#include "samples/cli/tables.h"
#include "umber/spirv_tools.h"

namespace umber::cli {

bool Translation::failed() const {
  return std::any_of(diagnostics.begin(), diagnostics.end(), [](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::kError;
  });
}

void Translation::Fail(std::string code, std::string message) {
  diagnostics.push_back({Severity::kError, std::move(code), std::move(message)});
}

std::vector<Output> Translation::GenerateEach(const Program& program) {
  Outputs all = GenerateAll(program, options);
  Keep(all);
  for (const Output& output : all.outputs) ValidateIfAsked(output);
  return std::move(all.outputs);
}

void Translation::ValidateIfAsked(const Output& output) {
  if (!request.validate || !output.ok) return;
  std::string fault;
  if (options.target == Target::kSpirv) {
    const SpirvToolsResult result = ValidateSpirv(output.spirv);
    if (result.ok) return;
    fault = result.text;
  } else if (options.target == Target::kWgsl) {
    const Program program = Program::Parse(output.text, request.parse_options);
    if (program.ok()) return;
    fault = FormatDiagnostics(program.diagnostics(), "output", output.text);
  } else {
    if (std::ranges::count(diagnostics, "not-validated", &Diagnostic::code) != 0) return;
    diagnostics.push_back(
        {Severity::kWarning, "not-validated", "--validate can check only SPIR-V and WGSL"});
    return;
  }
  Fail("invalid-output", "the output did not validate: " + fault);
}

Translation Translate(std::span<const SourceFile> inputs, const Request& request) {
  Translation translation = {request, inputs, request.options};
  translation.options.target = request.format->target;
  KindOfInput(inputs.front()).translate(translation);
  if (translation.failed()) translation.artifacts.clear();
  return translation;
}

}  // namespace umber::cli
