// SPDX-License-Identifier: Apache-2.0
//
// From the command's arguments to a request.
#ifndef SAMPLES_CLI_FLAGS_H_
#define SAMPLES_CLI_FLAGS_H_

#include <string>
#include <vector>

#include "samples/cli/request.h"

namespace umber::cli {

// What a group of flags declares its flags with. It keeps the parser's large headers in one file.
// `names` is such as "-o,--output-name", and `placeholder` stands for the value in --help.
class Flags {
 public:
  virtual void AddSwitch(const char* names, bool& on, const char* help) = 0;
  virtual void AddText(const char* names, const char* placeholder, std::string& text,
                       const char* help) = 0;
  // The flag may be repeated, and each use adds one value.
  virtual void AddList(const char* names, const char* placeholder, std::vector<std::string>& values,
                       const char* help) = 0;
  // Any of `choices`, with commas between. The flag may be repeated.
  virtual void AddChoices(const char* names, std::vector<std::string>& chosen,
                          std::vector<std::string> choices, const char* help) = 0;

 protected:
  ~Flags() = default;
};

// Fills in `request`, and calls `run` unless it has answered --help or --version. Throws CallError.
ExitCode RunWithFlags(int argc, char** argv, Request& request, ExitCode (*run)(const Request&));

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FLAGS_H_
