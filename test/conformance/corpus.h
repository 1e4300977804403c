// SPDX-License-Identifier: Apache-2.0
//
// Reads test cases from JSON Lines files, plain or gzipped, and from WGSL files.
#ifndef UMBER_TEST_CONFORMANCE_CORPUS_H_
#define UMBER_TEST_CONFORMANCE_CORPUS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "test/conformance/expectation.h"
#include "test/harness/scene.h"
#include "umber/options.h"

namespace umber::test {

// A case as it lies in its file. Parsing waits until it has been chosen, and is the workers' job.
struct RawCase {
  std::string id;
  std::string text;
  bool is_json = false;
};

struct Case {
  std::string source;
  std::vector<OverrideValue> overrides;
  std::string entry_point;  // Of the pipeline or the dispatch.

  std::optional<bool> valid;  // Absent unless the case is about the verdict.
  bool warns = false;
  uint32_t error_line = 0;  // 0 for any.
  std::optional<bool> pipeline_valid;
  bool expects_verdict_only = false;  // A WGSL file that says so, among files that are run.

  std::optional<std::vector<std::string>> targets;  // Those that must be able to express it.
  bool glsl_desktop = false;

  std::optional<Scene> dispatch;
  std::vector<Expectation> expectations;
};

// Appends the cases of a file, or of all files under a folder in the order of their names.
// These two throw std::exception for what they cannot read.
void ReadCases(const std::string& path, std::vector<RawCase>& cases);
Case ParseCase(const RawCase& raw);

}  // namespace umber::test

#endif  // UMBER_TEST_CONFORMANCE_CORPUS_H_
