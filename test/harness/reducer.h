// SPDX-License-Identifier: Apache-2.0
//
// Shrinks a shader that shows a fault.
#ifndef UMBER_TEST_HARNESS_REDUCER_H_
#define UMBER_TEST_HARNESS_REDUCER_H_

#include <string>

#include "absl/functional/function_ref.h"

namespace umber::test {

// Takes out lines, each with the block that it opens, and the `if`s round blocks, for
// as long as `still_fails`.
std::string Reduce(const std::string& source,
                   absl::FunctionRef<bool(const std::string&)> still_fails);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_REDUCER_H_
