// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/translation.h"

#include <algorithm>
#include <utility>

#include "samples/cli/tables.h"
#include "umber/reflection.h"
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
  CheckLayoutsIfAsked(program);
  if (failed()) return {};
  Outputs all = GenerateAll(program, options);
  Keep(all);
  for (const Output& output : all.outputs) ValidateIfAsked(output);
  return std::move(all.outputs);
}

void Translation::AddArtifacts(const Program& program, std::vector<Output> outputs) {
  const std::vector<EntryPoint> entry_points = NotEmpty(program.entry_points());
  const bool several = outputs.size() > 1 && options.entry_point.empty();
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i].ok) continue;
    artifacts.push_back({std::move(outputs[i].text),
                         std::move(outputs[i].spirv),
                         std::string(several ? entry_points[i].name : ""),
                         {},
                         outputs[i].stage});
  }
}

void Translation::CheckLayoutsIfAsked(const Program& program) {
  if (!request.pipeline.asks_for_checks()) return;
  const LayoutOptions& layout_options = request.pipeline.layout_options;
  const PipelineStage stage = {program, options.entry_point, options.overrides};
  Keep(options.entry_point.empty() ? CheckEachLayout(program, layout_options, options.overrides)
                                   : GenerateLayout({&stage, 1}, layout_options));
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

void Translation::DescribeIfAsked(const Program& program, std::span<const Output> outputs) {
  if (request.pipeline.reflection_file.empty()) return;
  const Reflection facts = Reflect(program);
  if (facts.too_large)
    return Fail("reflection-limit", "the module's reflection passes the size limit");
  reflection = NotEmpty(FormatReflectionJson(facts, outputs));
}

Translation Translate(std::span<const SourceFile> inputs, const Request& request) {
  Translation translation = {request, inputs, request.options};
  translation.options.target = request.format->target;
  KindOfInput(inputs.front()).translate(translation);
  if (translation.failed()) translation.artifacts.clear();
  return translation;
}

}  // namespace umber::cli
