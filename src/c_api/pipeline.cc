// SPDX-License-Identifier: Apache-2.0
//
// Pipelines and layouts for C. A build without the part `pipeline` leaves this file out.
#include "umber/pipeline.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"
#include "umber/layout.h"

namespace umber {
namespace {

using CStages = std::span<const UmberPipelineStage>;

bool LostASetting(const UmberOptions* options) { return options != nullptr && options->incomplete; }

bool LostAnOverride(CStages stages) {
  return std::ranges::any_of(stages, LostASetting, &UmberPipelineStage::overrides);
}

std::vector<PipelineStage> StagesOf(CStages stages) {
  std::vector<PipelineStage> result;
  for (const UmberPipelineStage& stage : stages) {
    result.push_back({stage.program->program});
    if (stage.entry_point != nullptr) result.back().entry_point = stage.entry_point;
    if (stage.overrides != nullptr) result.back().overrides = stage.overrides->generate.overrides;
  }
  return result;
}

// Diagnostics carry their own lines, so any stage's program will do for all of them.
Program QuotedProgram(CStages stages) {
  return stages.empty() ? ProgramAccess::OutOfMemory() : stages.front().program->program;
}

Output LayoutAsText(bool ok, std::vector<Diagnostic> diagnostics, const PipelineLayout& layout) {
  std::string json = ok ? FormatLayoutJson(layout) : "";
  if (ok && json.empty()) return OutOfMemoryResult<Output>();
  return {.ok = ok, .diagnostics = std::move(diagnostics), .text = std::move(json)};
}

Output LayoutAsText(LayoutOutput output) {
  return LayoutAsText(output.ok, std::move(output.diagnostics), output.layout);
}

struct CPipeline : UmberPipeline {
  CPipeline(const Program& program, Output verdict, std::vector<Output> outputs)
      : whole(program, std::move(verdict)) {
    if (!whole.ok) outputs.clear();
    for (Output& output : outputs) {
      owned.push_back(std::make_unique<COutput>(program, std::move(output)));
      list.push_back(owned.back().get());
    }
    static_cast<UmberPipeline&>(*this) = {whole.ok, whole.diagnostics, list.data(), list.size(),
                                          whole.text};
  }

  COutput whole;  // The verdict, the diagnostics and the layout.
  std::vector<std::unique_ptr<COutput>> owned;
  std::vector<const UmberOutput*> list;
};

const UmberPipeline* NoMemoryPipeline() {
  static const UmberPipeline kPipeline = {.diagnostics = NoMemoryOutput()->diagnostics,
                                          .layout = ""};
  return &kPipeline;
}

const UmberPipeline* NewCPipeline(CStages stages, const UmberOptions& options) {
  PipelineOutput output =
      GeneratePipeline(StagesOf(stages), options.generate, options.parts.layout);
  Output verdict = LayoutAsText(output.ok, std::move(output.diagnostics), output.layout);
  if (!verdict.ok && verdict.diagnostics.empty()) return NoMemoryPipeline();
  return new CPipeline(QuotedProgram(stages), std::move(verdict), std::move(output.stages));
}

}  // namespace
}  // namespace umber

const UmberPipeline* umber_generate_pipeline(const UmberPipelineStage* stages, size_t count,
                                             const UmberOptions* options) {
  const umber::CStages list(stages, count);
  if (umber::LostASetting(options) || umber::LostAnOverride(list)) return umber::NoMemoryPipeline();
  const auto generate = [&] {
    return options != nullptr ? umber::NewCPipeline(list, *options) : umber::NewCPipeline(list, {});
  };
  return umber::GuardMemory(generate, umber::NoMemoryPipeline);
}

void umber_pipeline_release(const UmberPipeline* pipeline) {
  if (pipeline != umber::NoMemoryPipeline()) delete static_cast<const umber::CPipeline*>(pipeline);
}

const UmberOutput* umber_generate_layout(const UmberPipelineStage* stages, size_t count,
                                         const UmberOptions* options) {
  const umber::CStages list(stages, count);
  if (umber::LostAnOverride(list)) return umber::NoMemoryOutput();
  return umber::NewCOutput(umber::QuotedProgram(list), options, [&](const UmberOptions& given) {
    return umber::LayoutAsText(
        umber::GenerateLayout(umber::StagesOf(list), given.parts.layout, given.generate.overrides));
  });
}

const UmberOutput* umber_generate_module_layout(const UmberProgram* program,
                                                const UmberOptions* options) {
  return umber::NewCOutput(program->program, options, [&](const UmberOptions& given) {
    return umber::LayoutAsText(umber::GenerateModuleLayout(program->program, given.parts.layout,
                                                           given.generate.overrides));
  });
}

const char* umber_options_add_unfilterable_texture(UmberOptions* options,
                                                   UmberBindingPoint texture) {
  return umber::RunSetter(*options, [&] {
    options->parts.layout.unfilterable_textures.push_back({texture.group, texture.binding});
    return "";
  });
}

const char* umber_options_add_dynamic_buffer(UmberOptions* options, UmberBindingPoint buffer) {
  return umber::RunSetter(*options, [&] {
    options->parts.layout.dynamic_buffers.push_back({buffer.group, buffer.binding});
    return "";
  });
}
