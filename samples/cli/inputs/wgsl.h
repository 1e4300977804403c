// SPDX-License-Identifier: Apache-2.0
//
// WGSL, which is what an input is unless another kind claims it.
#ifndef SAMPLES_CLI_INPUTS_WGSL_H_
#define SAMPLES_CLI_INPUTS_WGSL_H_

#include "samples/cli/translation.h"

namespace umber::cli {

inline bool IsAnything(const SourceFile&) { return true; }
void TranslateWgsl(Translation& translation);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_INPUTS_WGSL_H_
