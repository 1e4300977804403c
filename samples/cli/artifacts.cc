// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/artifacts.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "samples/cli/tables.h"

namespace umber::cli {
namespace {

constexpr std::pair<Stage, std::string_view> kStageExtensions[] = {
    {Stage::kVertex, ".vert"}, {Stage::kFragment, ".frag"}, {Stage::kCompute, ".comp"}};

std::string_view ExtensionOfStage(Stage wanted) {
  for (const auto& [stage, extension] : kStageExtensions) {
    if (stage == wanted) return extension;
  }
  return {};
}

bool NamesStage(std::string_view wanted) {
  return std::ranges::any_of(kStageExtensions,
                             [&](const auto& row) { return row.second == wanted; });
}

void WriteToStream(std::span<const Artifact> artifacts, const Destination& stream,
                   const Format& format) {
  if (!artifacts.front().words.empty()) {
    if (stream.IsTerminal()) {
      throw CallError("SPIR-V is not for a terminal; give --output-name or --format spvasm");
    }
    if (artifacts.size() > 1 && !stream.IsNull()) {
      throw CallError("several binaries cannot share a stream; give --entry-point, or a file");
    }
  }
  if (artifacts.size() == 1) return OutputFiles().Write(stream, artifacts.front().bytes());
  // In one piece, since the reader of a named pipe stops when it is first closed.
  std::string text;
  for (const Artifact& artifact : artifacts) {
    if (!format.comment.empty() && !artifact.entry_point.empty()) {
      text.append(format.comment).append(" Entry point: ").append(artifact.entry_point) += '\n';
    }
    text += artifact.text;
  }
  OutputFiles().Write(stream, text);
}

class ArtifactWriter {
 public:
  ArtifactWriter(std::span<const FileContents> inputs, const Request& request,
                 const ClaimPath& claim)
      : inputs_(inputs), request_(request), claim_(claim) {}

  void Write(const Translation& translation, const std::string& output) {
    const std::span<const Artifact> artifacts = translation.artifacts;
    std::optional<Destination> stream;
    if (!artifacts.empty()) {
      const bool whole_name = artifacts.size() == 1 && artifacts.front().suffix.empty();
      const Destination named =
          whole_name ? Destination::Find(output) : Destination::FindStem(output);
      if (named.kind == Destination::Kind::kStream) stream = named;
      for (size_t i = 0; !stream && i < artifacts.size(); ++i) {
        Stage(whole_name ? named : Destination::Find(ArtifactPath(artifacts[i], output)),
              artifacts[i].bytes());
      }
    }
    if (!request_.pipeline.reflection_file.empty()) {
      if (translation.reflection.empty())
        throw CallError("--reflection needs a format that generates code");
      Destination destination = Destination::Find(request_.pipeline.reflection_file);
      const auto is_code = [&](const std::string& path) {
        return IsSameName(path, destination.path);
      };
      if (std::ranges::any_of(paths_, is_code) ||
          (stream && !stream->IsNull() && stream->path == destination.path)) {
        throw CallError("the code and the reflection would both go to '" + destination.path + "'");
      }
      Stage(std::move(destination), translation.reflection);
    }
    if (stream) WriteToStream(artifacts, *stream, *request_.format);
    files_.Commit();
  }

 private:
  static bool IsSameName(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return std::filesystem::absolute(ToPath(a), ignored).lexically_normal() ==
           std::filesystem::absolute(ToPath(b), ignored).lexically_normal();
  }

  void Stage(Destination destination, std::string_view bytes) {
    if (destination.kind == Destination::Kind::kOldFile) {
      const FileIdentity identity = destination.identity;
      const bool is_input = std::ranges::count(inputs_, identity, &FileContents::identity) != 0 ||
                            std::ranges::count(request_.pipeline.files_read, identity) != 0;
      if (is_input || identity == request_.options_file) {
        throw CallError("the output '" + destination.path + "' would replace the " +
                        (is_input ? "input" : "options file"));
      }
    }
    if (claim_) claim_(destination.path);
    if (!request_.pipeline.reflection_file.empty()) paths_.push_back(destination.path);
    files_.Write(std::move(destination), bytes);
  }

  std::span<const FileContents> inputs_;
  const Request& request_;
  const ClaimPath& claim_;
  OutputFiles files_;
  std::vector<std::string> paths_;  // Those staged so far. Only --reflection needs them.
};

}  // namespace

std::string ArtifactPath(const Artifact& artifact, std::string_view output) {
  std::string_view extension = SplitPath(output).extension;
  std::string path(output.substr(0, output.size() - extension.size()));
  // GLSL's tools take the stage from the extension.
  if (const std::string_view own = ExtensionOfStage(artifact.stage);
      !own.empty() && NamesStage(extension)) {
    extension = own;
  }
  if (!artifact.entry_point.empty()) path.append(".").append(artifact.entry_point);
  return path.append(extension).append(artifact.suffix);
}

void WriteArtifacts(const Translation& translation, const std::string& output,
                    std::span<const FileContents> inputs, const ClaimPath& claim) {
  ArtifactWriter(inputs, translation.request, claim).Write(translation, output);
}

}  // namespace umber::cli
