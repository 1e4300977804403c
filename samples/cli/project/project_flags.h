// SPDX-License-Identifier: Apache-2.0
//
// The flags for WESL, variants and build systems.
#ifndef SAMPLES_CLI_PROJECT_PROJECT_FLAGS_H_
#define SAMPLES_CLI_PROJECT_PROJECT_FLAGS_H_

#include <string_view>

#include "samples/cli/flags.h"
#include "samples/cli/request.h"
#include "umber/project.h"

namespace umber::cli {

void AddProjectFlags(Flags& flags, Request& request);
// Checks them, and makes the workspace if an input needs one.
void FinishProjectFlags(Request& request);

inline bool IsWesl(std::string_view file, const Request& request) {
  return request.project.wesl || file.ends_with(".wesl");
}

// The features and constants. Throws CallError.
LinkOptions LinkOptionsOf(const ProjectRequest& project);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_PROJECT_FLAGS_H_
