// SPDX-License-Identifier: Apache-2.0
//
// The files that a run reads and writes. It keeps any output from replacing an input or another
// output, and writes the depfile.
#ifndef SAMPLES_CLI_PROJECT_LEDGER_H_
#define SAMPLES_CLI_PROJECT_LEDGER_H_

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "samples/cli/files.h"
#include "samples/cli/request.h"

namespace umber::cli {

class Ledger {
 public:
  explicit Ledger(const Request& request);

  // Comes before a file is written, from any thread. Throws CallError if it may not be.
  void Claim(const std::string& path);

  // If one is asked for: one rule, in which all outputs depend on all files read. Throws CallError.
  void WriteDepfile();

 private:
  void LearnInputs(const std::vector<std::string>& paths, size_t first);

  const Request& request_;
  std::vector<std::string> named_inputs_;  // The shaders, and the files that flags name.
  std::mutex mutex_;
  std::set<FileIdentity> inputs_;
  size_t imports_learnt_ = 0;
  std::set<std::string> outputs_;
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_LEDGER_H_
