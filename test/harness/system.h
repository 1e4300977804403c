// SPDX-License-Identifier: Apache-2.0
//
// Files and child processes, for oracles that call external tools.
#ifndef UMBER_TEST_HARNESS_SYSTEM_H_
#define UMBER_TEST_HARNESS_SYSTEM_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace umber::test {

std::optional<std::string> ReadFile(const std::string& path);
// A plain file is passed through. Throws std::exception.
std::string ReadMaybeGzipped(const std::string& path);
void WriteFile(const std::string& path, std::string_view contents);

// A new folder, removed with all that is in it when this goes.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string File(std::string_view name) const { return path_ + "/" + std::string(name); }

 private:
  std::string path_;
};

struct Command {
  std::vector<std::string> arguments;    // The first is the program, looked up in PATH.
  std::vector<std::string> environment;  // NAME=VALUE, on top of this process's.
  std::string input;
  std::string directory;  // By default this process's.
  unsigned timeout_seconds = 600;
};

struct Exit {
  static constexpr int kNotFound = 127;

  bool ok() const { return status == 0; }

  int status = 0;  // As a shell gives it: 128 + N for signal N, which is SIGALRM on a timeout.
  std::string out;
  std::string err;
};

// Runs a program to its end, with no shell between.
Exit RunCommand(const Command& command);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_SYSTEM_H_
