// SPDX-License-Identifier: Apache-2.0
//
// The only two kinds of error with which the compiler may decline to generate code for a valid
// module. Any other error, such as a wrong option or a lack of memory, is a failure.
#ifndef UMBER_TEST_HARNESS_REFUSALS_H_
#define UMBER_TEST_HARNESS_REFUSALS_H_

#include <optional>
#include <string>

#include "umber/generate.h"

namespace umber::test {

// The first error's message, if every error says that the target lacks something, and where the
// source uses it.
std::optional<std::string> UnsupportedFeature(const Output& refused);

// The first error's code, if every error is a pipeline-creation error of the specification.
std::optional<std::string> PipelineCreationError(const Output& refused);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_REFUSALS_H_
