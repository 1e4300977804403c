// SPDX-License-Identifier: Apache-2.0
//
// Writes valid compute programs full of side effects, pointers, loops, wild indices and awkward
// layouts. Each has just one right result, given that an index out of range is clamped.
#ifndef UMBER_TEST_DIFFERENTIAL_GENERATOR_H_
#define UMBER_TEST_DIFFERENTIAL_GENERATOR_H_

#include <cstdint>
#include <string>
#include <vector>

#include "test/differential/types.h"
#include "test/harness/scene.h"
#include "umber/program.h"

namespace umber::test {

// A line of every program, without which a buffer might go unused.
inline constexpr char kUsesAllBuffers[] = "_ = &io; _ = &owned; _ = &constants; _ = &inputs;";

struct GeneratedProgram {
  // One statement a line. A loop still ends if any line or block is taken out of it.
  std::string source;
  // The bytes outside a buffer's bound range are guards. The first word in the first buffer's range
  // stays zero unless the program finds a fault itself, as when an expression has one value as a
  // constant and another at run time.
  Scene scene;
  std::vector<OverrideValue> overrides = {};
};

GeneratedProgram GenerateProgram(uint64_t seed, NativeFeatures native);

inline Program ParseGenerated(const std::string& source) {
  return Program::Parse(source, {.allowed_extensions = ExtensionSet::All()});
}

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_GENERATOR_H_
