// SPDX-License-Identifier: Apache-2.0
//
// One input, compiled in many variants on many threads.
#ifndef SAMPLES_CLI_PROJECT_VARIANTS_H_
#define SAMPLES_CLI_PROJECT_VARIANTS_H_

#include <string>
#include <vector>

#include "samples/cli/compile.h"
#include "samples/cli/project/variant_list.h"

namespace umber::cli {

// If `output` is "a.spv", the code of variant 7 goes to "a.7.spv", unless an earlier variant has
// given the same, and the manifest to "a.manifest.json". With no `output`, nothing is written. What
// several variants report is reported once.
Outcome CompileVariants(const std::string& input, const std::string& output,
                        const std::vector<Variant>& variants, const Request& request,
                        const ClaimPath& claim);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_VARIANTS_H_
