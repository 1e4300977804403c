// SPDX-License-Identifier: Apache-2.0
//
// One input, from its file to its output files.
#ifndef SAMPLES_CLI_COMPILE_H_
#define SAMPLES_CLI_COMPILE_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "samples/cli/artifacts.h"
#include "samples/cli/files.h"
#include "samples/cli/report.h"
#include "samples/cli/request.h"
#include "samples/cli/translation.h"

namespace umber::cli {

// The text of one input and, for a pipeline from two files, of the request's `fragment_input`.
struct Sources {
  // The arguments must outlive this. Throws CallError.
  void Read(const std::string& input, const Request& request);

  std::vector<FileContents> contents;
  std::vector<SourceFile> files;  // Views of `contents`.
  std::string_view blamed;        // The file to name for a fault that has no place.
};

// Takes the files to the requested format, as one module or as the stages of a pipeline.
Translation TranslateSources(std::span<const SourceFile> files, const Request& request);

Outcome CompileFile(const std::string& input, const std::string& output, const Request& request,
                    const ClaimPath& claim = {});

}  // namespace umber::cli

#endif  // SAMPLES_CLI_COMPILE_H_
