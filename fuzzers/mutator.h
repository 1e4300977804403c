// SPDX-License-Identifier: Apache-2.0
//
// Changes WGSL along its syntax tree, so that most of the results are still valid.
#ifndef UMBER_FUZZERS_MUTATOR_H_
#define UMBER_FUZZERS_MUTATOR_H_

#include <string>
#include <string_view>

#include "fuzzers/random.h"
#include "umber/program.h"

namespace umber::fuzz {

// Makes one change. A source that is not valid has no tree, and only has a word exchanged. In
// wgpu's dialect, which needs no directives, a change may also bring in an extension.
std::string Mutate(std::string_view source, Dialect dialect, Random& random);

// Adds the declarations of `donor`, and the body of one of its functions as a statement. Gives back
// `source` unless both are valid and have a statement.
std::string Graft(std::string_view source, std::string_view donor, Dialect dialect, Random& random);

}  // namespace umber::fuzz

#endif  // UMBER_FUZZERS_MUTATOR_H_
