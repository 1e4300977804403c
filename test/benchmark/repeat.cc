// SPDX-License-Identifier: Apache-2.0
//
// Compiles a shader to SPIR-V some number of times, so that a profiler can tell the cost of one
// compile from that of the process.
//
// Usage: umber-repeat COUNT SOURCE

#include <cstdlib>

#include "umber/generate.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  for (int count = std::atoi(argv[1]); count > 0; --count) {
    if (!umber::Generate(umber::Program::Parse(argv[2])).ok) return 1;
  }
  return 0;
}
