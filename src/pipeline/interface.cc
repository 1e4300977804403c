// SPDX-License-Identifier: Apache-2.0
//
// Each input of the fragment stage needs an output of the vertex stage that is just like it.

#include "src/pipeline/layout.h"
#include "src/schema/enumerator_names.h"

namespace umber::pipeline {
namespace {

std::string InterpolationOf(const StageValue& value) {
  return FormatString(
      "@interpolate({}, {})",
      kEnumeratorNames<InterfaceInfo::Interpolation>[static_cast<size_t>(value.interpolation)],
      kEnumeratorNames<InterfaceInfo::Sampling>[static_cast<size_t>(value.sampling)]);
}

}  // namespace

void CheckInterface(const Shader& vertex, const Shader& fragment, Findings& findings) {
  std::map<uint32_t, const StageValue*> outputs;
  for (const StageValue& output : vertex.outputs) {
    if (output.location) outputs[*output.location] = &output;
  }
  for (const StageValue& input : fragment.inputs) {
    if (!input.location) continue;
    const uint32_t location = *input.location;
    const auto found = outputs.find(location);
    if (found == outputs.end()) {
      findings
          .Error(input.place, "stage-interface",
                 "the fragment input '{}' is at location {}, where the vertex stage has no output",
                 input.name, location)
          .Note(vertex.place(), "the vertex stage is '{}'", vertex.info->name);
      continue;
    }
    const StageValue& output = *found->second;
    if (input.scalar != output.scalar || input.components != output.components) {
      findings
          .Error(input.place, "stage-interface",
                 "the fragment input '{}' is '{}', but the vertex output at location {} is '{}'",
                 input.name, input.type_name, location, output.type_name)
          .Note(output.place, "the vertex output is declared here");
    } else if (input.interpolation != output.interpolation || input.sampling != output.sampling) {
      findings
          .Error(input.place, "stage-interface",
                 "the fragment input '{}' has {}, but the vertex output at location {} has {}",
                 input.name, InterpolationOf(input), location, InterpolationOf(output))
          .Note(output.place, "the vertex output is declared here");
    }
  }
}

}  // namespace umber::pipeline
