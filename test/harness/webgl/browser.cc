// SPDX-License-Identifier: Apache-2.0
#include "test/harness/webgl/browser.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {

bool Browser::IsInstalled() { return ReadFile(CachePath("webgl/.installed")).has_value(); }

Browser::Browser() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return;
  socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // A worker's pipe must close when the worker ends, or its parent would wait for ever.
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  std::string program = CachePath("webgl/run");
  char* arguments[] = {program.data(), nullptr};
  if (posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments, environ) != 0) {
    process_ = 0;
  }
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
}

Browser::~Browser() {
  close(socket_);
  if (process_ != 0) waitpid(process_, nullptr, 0);
}

std::optional<std::string> Browser::Ask(std::string line) const {
  line += '\n';
  for (size_t sent = 0; sent < line.size();) {
    const ssize_t count = send(socket_, &line[sent], line.size() - sent, MSG_NOSIGNAL);
    if (count <= 0) return std::nullopt;
    sent += static_cast<size_t>(count);
  }
  std::string answer;
  while (!answer.ends_with('\n')) {
    char piece[4096];
    const ssize_t count = read(socket_, piece, sizeof(piece));
    if (count <= 0) return std::nullopt;
    answer.append(piece, static_cast<size_t>(count));
  }
  return answer;
}

}  // namespace umber::test
