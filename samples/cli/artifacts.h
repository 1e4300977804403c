// SPDX-License-Identifier: Apache-2.0
//
// From the artifacts of a translation to files, or to a stream.
#ifndef SAMPLES_CLI_ARTIFACTS_H_
#define SAMPLES_CLI_ARTIFACTS_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "samples/cli/files.h"
#include "samples/cli/translation.h"

namespace umber::cli {

// Hears of each file before it is written, and may refuse it by throwing CallError.
using ClaimPath = std::function<void(const std::string& path)>;

// Where an artifact goes that is not the only one, if the output is called `output`.
std::string ArtifactPath(const Artifact& artifact, std::string_view output);

// Writes the artifacts, and the file of --reflection. The files appear together or not at all, and
// none may replace one of `inputs`. Throws CallError.
void WriteArtifacts(const Translation& translation, const std::string& output,
                    std::span<const FileContents> inputs, const ClaimPath& claim);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_ARTIFACTS_H_
