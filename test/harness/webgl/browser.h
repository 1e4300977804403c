// SPDX-License-Identifier: Apache-2.0
//
// Chromium, behind the program of tools/oracles/webgl. It takes seconds to start, so it stays open.
#ifndef UMBER_TEST_HARNESS_WEBGL_BROWSER_H_
#define UMBER_TEST_HARNESS_WEBGL_BROWSER_H_

#include <sys/types.h>

#include <optional>
#include <string>

namespace umber::test {

class Browser {
 public:
  static bool IsInstalled();

  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // Sends one line, and gives the line that answers it, or nothing if the program has ended.
  std::optional<std::string> Ask(std::string line) const;

 private:
  int socket_ = -1;  // The program's input and output. It ends when this closes.
  pid_t process_ = 0;
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_WEBGL_BROWSER_H_
