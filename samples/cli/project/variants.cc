// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/project/variants.h"

#include <algorithm>
#include <functional>
#include <map>
#include <new>
#include <set>
#include <tuple>
#include <utility>

#include "samples/cli/files.h"
#include "samples/cli/parallel.h"
#include "samples/cli/project/untested_features.h"

namespace umber::cli {
namespace {

// A variant's settings win over those of flags, but a feature that it merely lacks does not.
Request RequestFor(const Variant& variant, Request request) {
  std::vector<std::string>& features = request.project.features;
  std::vector<std::string> lacked;
  for (const auto& [name, on] : variant.features) {
    (on ? features : lacked).push_back(on ? name : name + "=false");
  }
  features.insert(features.begin(), lacked.begin(), lacked.end());
  for (const auto& [name, value] : variant.constants)
    request.project.constants.push_back(name + '=' + value);
  for (const auto& [name, value] : variant.overrides) {
    const std::string& wanted = name;
    std::erase_if(request.options.overrides,
                  [&](const OverrideValue& given) { return given.key == wanted; });
    request.options.overrides.push_back({name, value});
  }
  return request;
}

std::string DescribeVariant(const Variant& variant, size_t index) {
  std::string text = "first in variant " + std::to_string(index);
  if (!variant.name.empty()) text += ", '" + variant.name + "'";
  const char* joint = ", with ";
  for (const auto& [name, on] : variant.features) {
    if (on) text.append(std::exchange(joint, " ")).append(name);
  }
  return text;
}

class VariantRun {
 public:
  VariantRun(const Sources& sources, const std::string& output,
             const std::vector<Variant>& variants, const Request& request, const ClaimPath& claim)
      : sources_(sources),
        variants_(variants),
        request_(request),
        claim_(claim),
        outputs_(variants.size()),
        extension_(SplitPath(output).extension),
        stem_(output.substr(0, output.size() - extension_.size())) {}

  Outcome Run() {
    ForEachInOrder<Result>(
        variants_.size(), request_.jobs, [this](size_t index) { return Compile(index); },
        [this](size_t index, Result result) { Keep(index, std::move(result)); });
    untested_.AddTo(diagnostics_);
    try {
      if (!stem_.empty())
        Write(stem_ + ".manifest.json",
              FormatVariantManifest(std::string(sources_.files.front().name), variants_, outputs_));
    } catch (const CallError& error) {
      diagnostics_.push_back(CallDiagnostic(error.what()));
    }
    return Report(std::move(diagnostics_), sources_.blamed);
  }

 private:
  struct Result {
    bool ok = false;
    std::vector<Diagnostic> diagnostics;
    std::vector<Artifact> artifacts;
  };

  Result Compile(size_t index) const {
    try {
      const Request request = RequestFor(variants_[index], request_);
      Translation translation = TranslateSources(sources_.files, request);
      return {!translation.failed(), std::move(translation.diagnostics),
              std::move(translation.artifacts)};
    } catch (const CallError& error) {
      return {false, {CallDiagnostic(error.what())}};
    } catch (const std::bad_alloc&) {
      return {false, {CallDiagnostic("out of memory")}};
    }
  }

  void Keep(size_t index, Result result) {
    try {
      for (const Artifact& artifact : result.artifacts) {
        const std::string path = WriteOnce(artifact, index);
        outputs_[index].files.push_back(
            {artifact.entry_point, path.substr(SplitPath(path).folder.size())});
      }
      outputs_[index].ok = result.ok;
    } catch (const CallError& error) {
      result.diagnostics.push_back(CallDiagnostic(error.what()));
    }
    untested_.TakeFrom(result.diagnostics);
    for (Diagnostic& diagnostic : result.diagnostics) {
      if (!reported_.emplace(diagnostic.file, diagnostic.range.start.offset, diagnostic.message)
               .second)
        continue;
      diagnostic.notes.push_back({DescribeVariant(variants_[index], index)});
      diagnostics_.push_back(std::move(diagnostic));
    }
  }

  // Returns the file that holds these bytes. Earlier ones are read back, so that none stays in
  // memory.
  std::string WriteOnce(const Artifact& artifact, size_t index) {
    const std::string_view bytes = artifact.bytes();
    std::vector<std::string>& alike = by_hash_[std::hash<std::string_view>()(bytes)];
    for (const std::string& path : alike) {
      if (ReadFile(path, kMostFileBytes).bytes() == bytes) return path;
    }
    const std::string path =
        ArtifactPath(artifact, stem_ + '.' + std::to_string(index) + extension_);
    Write(path, bytes);
    return alike.emplace_back(path);
  }

  void Write(const std::string& path, std::string_view bytes) const {
    Destination destination = Destination::Find(path);
    claim_(destination.path);
    WriteOneFile(std::move(destination), bytes);
  }

  const Sources& sources_;
  const std::vector<Variant>& variants_;
  const Request& request_;
  const ClaimPath& claim_;
  std::vector<VariantOutputs> outputs_;
  const std::string extension_;
  const std::string stem_;
  std::map<size_t, std::vector<std::string>> by_hash_;
  std::set<std::tuple<std::string, uint32_t, std::string>> reported_;
  std::vector<Diagnostic> diagnostics_;
  UntestedFeatures untested_;
};

}  // namespace

Outcome CompileVariants(const std::string& input, const std::string& output,
                        const std::vector<Variant>& variants, const Request& request,
                        const ClaimPath& claim) {
  Sources sources;
  try {
    sources.Read(input, request);
    return VariantRun(sources, output, variants, request, claim).Run();
  } catch (const CallError& error) {
    return ReportCallError(sources.blamed, error.what());
  }
}

}  // namespace umber::cli
