// SPDX-License-Identifier: Apache-2.0
//
// WGSL, which is what an input is unless another kind claims it.
#ifndef SAMPLES_CLI_INPUTS_WGSL_H_
#define SAMPLES_CLI_INPUTS_WGSL_H_

#include "samples/cli/translation.h"

namespace umber::cli {

inline bool IsAnything(const SourceFile&) { return true; }
void TranslateWgsl(Translation& translation);

// Parses or links the inputs, as the request says.
Program ReadProgram(std::span<const SourceFile> inputs, const Request& request);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_INPUTS_WGSL_H_
