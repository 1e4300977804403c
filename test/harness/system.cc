// SPDX-License-Identifier: Apache-2.0
#include "test/harness/system.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace umber::test {
namespace {

void Redirect(int descriptor, const std::string& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
  if (file < 0 || dup2(file, descriptor) < 0) _exit(Exit::kNotFound);
}

}  // namespace

std::optional<std::string> ReadFile(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

std::string ReadMaybeGzipped(const std::string& path) {
  gzFile file = gzopen(path.c_str(), "rb");
  if (file == nullptr) throw std::runtime_error("cannot open " + path);
  std::string text;
  char chunk[1 << 16];
  int count = 0;
  while ((count = gzread(file, chunk, sizeof chunk)) > 0) text.append(chunk, count);
  if (gzclose(file) != Z_OK || count < 0) throw std::runtime_error("cannot read " + path);
  return text;
}

void WriteFile(const std::string& path, std::string_view contents) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file << contents;
  file.close();
}

TempDir::TempDir() : path_(std::filesystem::temp_directory_path() / "umber-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), path_);
  }
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

// The streams are files, not pipes: nothing can block, and a daemon that the program leaves behind
// (as Wine does) holds nobody up.
Exit RunCommand(const Command& command) {
  const TempDir streams;
  const std::string in = streams.File("in");
  const std::string out = streams.File("out");
  const std::string err = streams.File("err");
  WriteFile(in, command.input);

  std::vector<std::string> words = {"env"};
  words.insert(words.end(), command.environment.begin(), command.environment.end());
  words.insert(words.end(), command.arguments.begin(), command.arguments.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    Redirect(STDIN_FILENO, in, O_RDONLY);
    Redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT);
    Redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT);
    if (command.directory.empty() || chdir(command.directory.c_str()) == 0) {
      alarm(command.timeout_seconds);
      execvp(argv[0], argv.data());
    }
    _exit(Exit::kNotFound);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          ReadFile(out).value_or(""), ReadFile(err).value_or("")};
}

}  // namespace umber::test
