// SPDX-License-Identifier: Apache-2.0
//
// WGSL with its expectations in `//!` comments. test/files/README.md has the syntax.
#ifndef UMBER_TEST_FILE_TEST_FILE_CASE_H_
#define UMBER_TEST_FILE_TEST_FILE_CASE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace umber::test {

struct FileCase {
  struct File {
    std::string name;
    std::string source;  // With no directives, and padded so that its lines are the test file's.
  };

  struct Expectation {
    std::string kind;  // A severity, "note" or "fix".
    std::string code;
    std::string text;
    uint32_t line = 0;  // 0 for "nowhere".
    std::string file;
  };

  struct Check {
    std::string text;
    std::optional<size_t> count;  // Absent: somewhere after the last such check.
    uint32_t line = 0;
  };

  struct Run {
    std::string format;
    std::string flags;
    std::string options;  // JSON.
    uint32_t line = 0;
    std::vector<Check> checks;
  };

  std::string name;
  uint32_t line = 1;
  std::vector<File> files = {{"test.wgsl"}};
  bool says_ok = false;
  std::vector<Expectation> expectations;
  std::vector<Run> runs;
  std::vector<std::string> syntax_errors;
};

std::vector<FileCase> ParseFileCases(std::string_view text);

// Compiles a case and returns how it fell short, if it did.
std::vector<std::string> RunFileCase(const FileCase& file_case);

}  // namespace umber::test

#endif  // UMBER_TEST_FILE_TEST_FILE_CASE_H_
