// SPDX-License-Identifier: Apache-2.0
//
// What the flags for pipelines and layouts ask for.
#ifndef SAMPLES_CLI_PIPELINE_REQUEST_H_
#define SAMPLES_CLI_PIPELINE_REQUEST_H_

#include <string>
#include <vector>

#include "samples/cli/files.h"
#include "umber/layout.h"

namespace umber::cli {

struct PipelineRequest {
  bool asks_for_checks() const { return layout_options.layout || layout_options.limits; }
  bool limits_are_named() const { return limits == "default" || limits == "compatibility"; }

  // The flags, as they were given.
  std::string stages;
  std::vector<std::string> vertex_overrides;
  std::vector<std::string> fragment_overrides;
  std::string reflection_file;
  std::string layout_file;
  std::string limits;
  std::vector<std::string> unfilterable_textures;
  std::vector<std::string> dynamic_buffers;

  // What they mean.
  std::vector<std::string> entry_points;  // Empty without --pipeline.
  std::string fragment_input;  // The second of two files. It is not among `Request::inputs`.
  LayoutOptions layout_options;
  std::vector<FileIdentity> files_read;
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PIPELINE_REQUEST_H_
