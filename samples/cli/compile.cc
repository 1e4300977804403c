// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/compile.h"

#include <new>
#include <utility>

#include "samples/cli/formats/pipeline.h"

namespace umber::cli {

void Sources::Read(const std::string& input, const Request& request) {
  for (const std::string* path : {&input, &request.pipeline.fragment_input}) {
    if (path != &input && path->empty()) continue;
    blamed = *path == "-" ? "<stdin>" : std::string_view(*path);
    files.push_back({blamed, contents.emplace_back(ReadFile(*path, kMostFileBytes)).text()});
  }
  blamed = files.front().name;
}

Translation TranslateSources(std::span<const SourceFile> files, const Request& request) {
  return WritesPipeline(request) ? TranslatePipeline(files, request) : Translate(files, request);
}

Outcome CompileFile(const std::string& input, const std::string& output, const Request& request,
                    const ClaimPath& claim) {
  Sources sources;
  try {
    sources.Read(input, request);
    Translation translation = TranslateSources(sources.files, request);
    try {
      if (!translation.failed()) WriteArtifacts(translation, output, sources.contents, claim);
    } catch (const CallError& error) {
      translation.diagnostics.push_back(CallDiagnostic(error.what()));
    }
    return Report(std::move(translation.diagnostics), sources.blamed);
  } catch (const CallError& error) {
    return ReportCallError(sources.blamed, error.what());
  } catch (const std::bad_alloc&) {
    return ReportCallError(sources.blamed, "out of memory");
  }
}

}  // namespace umber::cli
