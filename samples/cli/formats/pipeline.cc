// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/pipeline.h"

#include <algorithm>
#include <utility>

#include "samples/cli/formats/code.h"
#include "samples/cli/formats/describe.h"
#include "samples/cli/formats/joined_reflection.h"
#include "samples/cli/tables.h"
#include "umber/named_options.h"
#include "umber/pipeline.h"

namespace umber::cli {
namespace {

void KeepProgram(const Program& program, Translation& translation) {
  translation.stage_program = program;
}

// Any kind of input that can give a program hands it to its format. This one only keeps it.
constexpr Format kStageFormat = {.name = "a pipeline", .from_program = KeepProgram};

// Nothing after an error.
std::optional<Program> ReadStage(const SourceFile& input, Translation& translation) {
  Request request = translation.request;
  request.format = &kStageFormat;
  // With two files, each must keep its own name in diagnostics.
  if (translation.inputs.size() > 1) request.options.file_name.clear();
  Translation read = Translate({&input, 1}, request);
  for (Diagnostic& diagnostic : read.diagnostics) {
    if (diagnostic.file.empty()) diagnostic.file = input.name;
    translation.diagnostics.push_back(std::move(diagnostic));
  }
  return read.stage_program;
}

std::vector<OverrideValue> ParseOverrides(std::span<const std::string> lists) {
  Options options;
  for (const std::string& list : lists) {
    if (const auto error = SetOption(options, "overrides", list)) throw CallError(*error);
  }
  return std::move(options.overrides);
}

// Each stage's output goes with its entry point, and a second module's lists follow the first's.
void DescribeStages(std::span<const PipelineStage> stages, std::span<const Output> outputs,
                    Translation& translation) {
  Reflection joined;
  std::vector<Output> generated;
  size_t first = 0;  // Of the entry points of the stage's module.
  for (size_t i = 0; i < stages.size(); ++i) {
    if (i < translation.inputs.size()) {
      Reflection reflection = Reflect(stages[i].program);
      if (reflection.too_large) throw std::bad_alloc();  // The pipeline has reflected it once.
      first = joined.entry_points.size();
      JoinReflection(joined, std::move(reflection));
      generated.resize(joined.entry_points.size());
    }
    for (size_t at = first; at < generated.size(); ++at) {
      const EntryPointInfo& info = joined.entry_points[at];
      const std::string& name = stages[i].entry_point;
      if (name.empty() ? info.stage == outputs[i].stage : info.name == name)
        generated[at] = outputs[i];
    }
  }
  translation.reflection = NotEmpty(FormatReflectionJson(joined, generated));
}

void WriteStages(std::span<const PipelineStage> stages, std::vector<Output> outputs,
                 Translation& translation) {
  const auto has_own_name = [&](const PipelineStage& stage) {
    return !stage.entry_point.empty() &&
           std::ranges::count(stages, stage.entry_point, &PipelineStage::entry_point) == 1;
  };
  const bool named = std::ranges::all_of(stages, has_own_name);
  for (size_t i = 0; i < stages.size(); ++i) {
    std::string label = named ? stages[i].entry_point : i == 0 ? "vertex" : "fragment";
    if (stages.size() == 1) label.clear();
    translation.artifacts.push_back({std::move(outputs[i].text),
                                     std::move(outputs[i].spirv),
                                     std::move(label),
                                     {},
                                     outputs[i].stage});
  }
  if (translation.request.format->from_program == WriteAssembly) Disassemble(translation);
}

void WritePipeline(std::span<const PipelineStage> stages, Translation& translation) {
  const Request& request = translation.request;
  const auto format = request.format->from_program;
  Options& options = translation.options;
  const bool has_code = format == WriteCode || format == WriteAssembly || format == WriteModule;
  if (!has_code && request.code_target) options.target = *request.code_target;

  if (format == WriteLayout && request.pipeline.reflection_file.empty()) {
    const LayoutOutput output =
        GenerateLayout(stages, request.pipeline.layout_options, options.overrides);
    if (translation.Keep(output))
      translation.artifacts.push_back({NotEmpty(FormatLayoutJson(output.layout))});
    return;
  }
  PipelineOutput output = GeneratePipeline(stages, options, request.pipeline.layout_options);
  if (!translation.Keep(output)) return;
  for (const Output& stage : output.stages) translation.ValidateIfAsked(stage);
  if (format == WriteReflection || !request.pipeline.reflection_file.empty()) {
    DescribeStages(stages, output.stages, translation);
  }
  if (has_code) WriteStages(stages, std::move(output.stages), translation);
  if (format == WriteReflection) translation.artifacts.push_back({translation.reflection});
  if (format == WriteLayout)
    translation.artifacts.push_back({NotEmpty(FormatLayoutJson(output.layout))});
}

}  // namespace

bool WritesPipeline(const Request& request) {
  if (request.pipeline.entry_points.empty()) return false;
  const std::string_view name = request.format->name;
  if (name == "host" || name == "integration-header") return false;
  constexpr decltype(Format::from_program) kWriters[] = {
      WriteCode, WriteAssembly, WriteModule, WriteReflection, WriteLayout, WriteNothing};
  if (std::ranges::count(kWriters, request.format->from_program) == 0) {
    throw CallError("cannot make " + std::string(name) + " from a pipeline");
  }
  return true;
}

Translation TranslatePipeline(std::span<const SourceFile> inputs, const Request& request) {
  Translation translation = {request, inputs, request.options};
  translation.options.target = request.format->target;
  const PipelineRequest& pipeline = request.pipeline;
  std::vector<PipelineStage> stages;
  std::optional<Program> program;
  for (size_t i = 0; i < pipeline.entry_points.size(); ++i) {
    if (i < inputs.size()) program = ReadStage(inputs[i], translation);
    if (!program) continue;
    stages.push_back(
        {*program, pipeline.entry_points[i],
         ParseOverrides(i == 0 ? pipeline.vertex_overrides : pipeline.fragment_overrides)});
  }
  if (!translation.failed()) WritePipeline(stages, translation);
  if (translation.failed()) translation.artifacts.clear();
  return translation;
}

}  // namespace umber::cli
