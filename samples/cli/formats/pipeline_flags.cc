// SPDX-License-Identifier: Apache-2.0
#include <charconv>
#include <utility>

#include "samples/cli/files.h"
#include "samples/cli/formats/pipeline.h"
#include "samples/cli/tables.h"

namespace umber::cli {
namespace {

std::vector<std::string> SplitAtCommas(std::string_view text) {
  std::vector<std::string> items(1);
  for (const char c : text) {
    if (c == ',') {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

std::vector<BindingPoint> ParseBindingPoints(std::span<const std::string> lists) {
  std::vector<BindingPoint> points;
  for (const std::string& list : lists) {
    for (const std::string& item : SplitAtCommas(list)) {
      BindingPoint& point = points.emplace_back();
      const char* end = item.data() + item.size();
      std::from_chars_result read = std::from_chars(item.data(), end, point.group);
      const bool has_group = read.ec == std::errc() && read.ptr != end && *read.ptr == ':';
      if (has_group) read = std::from_chars(read.ptr + 1, end, point.binding);
      if (!has_group || read.ec != std::errc() || read.ptr != end) {
        throw CallError("expected GROUP:BINDING, such as 0:2, found '" + item + "'");
      }
    }
  }
  return points;
}

// `read` is one of the library's readers of JSON.
auto ReadJsonFile(const std::string& path, PipelineRequest& pipeline, auto read) {
  const FileContents file = ReadFile(path, kDefaultMemoryBudget);
  pipeline.files_read.push_back(file.identity);
  auto result = read(file.bytes());
  if (!result.ok) throw CallError(path + ": " + NotEmpty(result.diagnostics).front().message);
  return result;
}

void ReadLayoutFlags(PipelineRequest& pipeline) {
  LayoutOptions& options = pipeline.layout_options;
  options.unfilterable_textures = ParseBindingPoints(pipeline.unfilterable_textures);
  options.dynamic_buffers = ParseBindingPoints(pipeline.dynamic_buffers);
  if (!pipeline.layout_file.empty()) {
    options.layout = ReadJsonFile(pipeline.layout_file, pipeline, ReadLayoutJson).layout;
  }
  if (pipeline.limits_are_named()) {
    options.limits = DeviceLimits{.compatibility = pipeline.limits == "compatibility"};
  } else if (!pipeline.limits.empty()) {
    options.limits = ReadJsonFile(pipeline.limits, pipeline, ReadLimitsJson).limits;
  }
}

void ReadStageFlags(Request& request) {
  PipelineRequest& pipeline = request.pipeline;
  if (!pipeline.stages.empty()) pipeline.entry_points = SplitAtCommas(pipeline.stages);
  const size_t stages = pipeline.entry_points.size();
  if ((!pipeline.vertex_overrides.empty() && stages == 0) ||
      (!pipeline.fragment_overrides.empty() && stages < 2)) {
    throw CallError("overrides for one stage need --pipeline to name that stage");
  }
  if (stages == 0) return;
  if (stages > 2) throw CallError("--pipeline takes one entry point or two, as VERTEX,FRAGMENT");
  if (!request.options.entry_point.empty())
    throw CallError("--pipeline takes the place of --entry-point");
  if (request.inputs.size() > stages)
    throw CallError("--pipeline takes no more files than it has stages");
  if (request.inputs.size() < 2) return;
  if (!WritesPipeline(request)) {
    throw CallError("cannot make " + std::string(request.format->name) + " from two files");
  }
  if (request.inputs.front() != request.inputs.back())
    pipeline.fragment_input = request.inputs.back();
  request.inputs.pop_back();
}

}  // namespace

void AddPipelineFlags(Flags& flags, Request& request) {
  PipelineRequest& pipeline = request.pipeline;
  flags.AddText(
      "--pipeline", "VERTEX[,FRAGMENT]", pipeline.stages,
      "Compile these stages, or a compute stage, to fit each other; from one file or two");
  flags.AddList("--vertex-overrides", "LIST", pipeline.vertex_overrides,
                "Like --overrides, for the vertex stage alone");
  flags.AddList("--fragment-overrides", "LIST", pipeline.fragment_overrides,
                "Like --overrides, for the fragment stage alone");
  flags.AddText("--reflection", "FILE", pipeline.reflection_file,
                "Also write reflection, with the code's slots, to this file");
  flags.AddText("--layout", "FILE.json", pipeline.layout_file,
                "Check against this pipeline layout");
  flags.AddText("--limits", "default|compatibility|FILE.json", pipeline.limits,
                "Check against a device's limits");
  flags.AddList("--unfilterable-textures", "GROUP:BINDING,...", pipeline.unfilterable_textures,
                "Textures that a layout must not ask to filter");
  flags.AddList("--dynamic-buffers", "GROUP:BINDING,...", pipeline.dynamic_buffers,
                "Buffers that have dynamic offsets in a layout");
}

void ReadPipelineFlags(Request& request) {
  ReadStageFlags(request);
  ReadLayoutFlags(request.pipeline);
  if (!request.pipeline.reflection_file.empty() && request.inputs.size() > 1) {
    throw CallError("--reflection takes one file, or the two of a pipeline");
  }
}

}  // namespace umber::cli
