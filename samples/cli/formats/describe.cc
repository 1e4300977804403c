// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/describe.h"

#include <utility>

#include "umber/layout.h"
#include "umber/reflection.h"

namespace umber::cli {
namespace {

Reflection ReflectOrFail(const Program& program, Translation& translation) {
  Reflection reflection = Reflect(program);
  const std::string& chosen = translation.options.entry_point;
  if (reflection.too_large) {
    translation.Fail("reflection-limit", "the module's reflection passes the size limit");
  } else if (!chosen.empty() && reflection.FindEntryPoint(chosen) == nullptr) {
    translation.Fail("unknown-entry-point", "the module has no entry point named '" + chosen + "'");
  }
  return reflection;
}

}  // namespace

void WriteReflection(const Program& program, Translation& translation) {
  const Reflection reflection = ReflectOrFail(program, translation);
  if (translation.failed()) return;
  std::vector<Output> outputs;
  if (translation.request.code_target && !reflection.entry_points.empty()) {
    translation.options.target = *translation.request.code_target;
    outputs = translation.GenerateEach(program);
  }
  translation.artifacts.push_back({NotEmpty(FormatReflectionJson(reflection, outputs))});
}

void WriteLayout(const Program& program, Translation& translation) {
  const Options& options = translation.options;
  const LayoutOptions& layout_options = translation.request.pipeline.layout_options;
  const PipelineStage stage = {program, options.entry_point, options.overrides};
  const LayoutOutput output = options.entry_point.empty()
                                  ? GenerateModuleLayout(program, layout_options, options.overrides)
                                  : GenerateLayout({&stage, 1}, layout_options);
  if (translation.Keep(output))
    translation.artifacts.push_back({NotEmpty(FormatLayoutJson(output.layout))});
}

void WriteDescriptorMap(const Program& program, Translation& translation) {
  Output map = GenerateDescriptorMap(Reflect(program), translation.options);
  if (translation.Keep(map)) translation.artifacts.push_back({std::move(map.text)});
}

}  // namespace umber::cli
