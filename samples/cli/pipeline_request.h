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
  // The flags, as they were given.
  std::string stages;
  std::string vertex_overrides;
  std::string fragment_overrides;
  std::string reflection_file;
  std::string layout_file;
  std::string limits;
  std::string unfilterable_textures;
  std::string dynamic_buffers;

  // What they mean.
  std::vector<std::string> entry_points;  // Empty without --pipeline.
  LayoutOptions layout_options;
  bool has_layout_options = false;
  std::vector<FileIdentity> files_read;
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PIPELINE_REQUEST_H_
