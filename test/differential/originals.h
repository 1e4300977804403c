// SPDX-License-Identifier: Apache-2.0
//
// The shaders that mutants are made of.
#ifndef UMBER_TEST_DIFFERENTIAL_ORIGINALS_H_
#define UMBER_TEST_DIFFERENTIAL_ORIGINALS_H_

#include <string>
#include <vector>

#include "fuzzers/random.h"
#include "umber/program.h"

namespace umber::test {

// Each path is a file or a folder. Each case of a file test, or of a corpus, is a shader of its
// own.
std::vector<std::string> ReadOriginals(const std::vector<std::string>& paths);

// One of `originals` with a few changes, which may well make it invalid.
std::string AnyMutant(const std::vector<std::string>& originals, Dialect dialect,
                      fuzz::Random& random);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_ORIGINALS_H_
