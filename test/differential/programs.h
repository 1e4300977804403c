// SPDX-License-Identifier: Apache-2.0
//
// Runs generated programs on several targets, and compares what they leave in their buffers.
#ifndef UMBER_TEST_DIFFERENTIAL_PROGRAMS_H_
#define UMBER_TEST_DIFFERENTIAL_PROGRAMS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "test/differential/generator.h"
#include "umber/options.h"

namespace umber::test {

// The target that runs the WGSL itself, through Tint. The others are those of `OracleNames`.
inline constexpr char kDawn[] = "dawn";

// `OracleNames`, `kDawn`, and FXC at optimization levels other than the one that Umber asks for.
std::vector<std::string> TargetNames();

struct Seeds {
  uint64_t first = 0;
  size_t count = 20;
  NativeFeatures native;
  bool control_flow = false;      // The programs are those of control_flow.h, not of generator.h.
  bool workgroup_memory = false;  // Or those of workgroup_memory.h.
  std::string source;             // If not empty, it stands in for the source of each program.
};

GeneratedProgram ProgramOf(const Seeds& seeds, size_t index);

// Both give an exit status. The targets get `options`, and the reference does not.
int ComparePrograms(const Seeds& seeds, const Options& options, const std::string& reference,
                    const std::vector<std::string>& targets, bool reduce);
// A line for each program, to compare with those of a machine that has other targets.
int PrintChecksums(const Seeds& seeds, const Options& options, const std::string& target);

}  // namespace umber::test

#endif  // UMBER_TEST_DIFFERENTIAL_PROGRAMS_H_
