// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/files.h"

#ifndef _WIN32

#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace umber::cli {
namespace {

constexpr int kMaxSymbolicLinks = 40;

[[noreturn]] void ThrowFileError(std::string_view verb, const std::string& path,
                                 int error = errno) {
  cli::ThrowFileError(verb, path, std::error_code(error, std::generic_category()));
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }
  // Some file systems report a full disk only here.
  bool Close() { return close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

// After a failed read or write, waits until another may work, or returns false. A parent may have
// left a standard stream non-blocking.
bool AwaitRetry(int descriptor, int16_t event) {
  pollfd wanted = {descriptor, event, 0};
  return errno == EAGAIN && poll(&wanted, 1, -1) >= 0;
}

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && AwaitRetry(descriptor, POLLOUT)) continue;
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

// Such a link stands for an open file, which must be written to even if it is a regular one.
bool NamesDescriptor(std::string_view link) {
  return link.starts_with("/dev/fd/") || link.starts_with("/proc/");
}

}  // namespace

std::filesystem::path RealPath(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::canonical(path.empty() ? "." : path, ignored);
}

bool MatchesWildcards(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

std::optional<FileIdentity> IdentityOf(const std::string& path) {
  struct stat status;
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

FileContents ReadFile(const std::string& path, size_t max_size) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY));
  struct stat status;
  if (file.get() < 0 || fstat(file.get(), &status) != 0) ThrowFileError("read", path);

  FileContents contents = {.identity = {status.st_dev, status.st_ino}};
  for (size_t capacity = 0;;) {
    if (contents.size == capacity) {
      // A byte to spare, for the read that finds the end.
      const size_t expected = std::max<size_t>(status.st_size, capacity);
      if (expected > max_size) ThrowFileError("read", path, EFBIG);
      capacity = std::min(std::max(expected, 2 * capacity), max_size) + 1;
      auto larger = std::make_unique_for_overwrite<char[]>(capacity);
      std::copy_n(contents.data.get(), contents.size, larger.get());
      contents.data = std::move(larger);
    }
    const ssize_t count = read(file.get(), &contents.data[contents.size], capacity - contents.size);
    if (count < 0 && AwaitRetry(file.get(), POLLIN)) continue;
    if (count < 0) ThrowFileError("read", path);
    if (count == 0) return contents;
    contents.size += count;
  }
}

void PrepareStandardStreams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // The same goes for a file past its size limit.
}

bool ErrorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

void WriteStandardOutput(std::string_view bytes) {
  if (!WriteAll(STDOUT_FILENO, bytes)) ThrowFileError("write", "-");
}

void WriteStandardError(std::string_view bytes) { WriteAll(STDERR_FILENO, bytes); }

Destination Destination::Find(std::string path) {
  for (int links = 0; links < kMaxSymbolicLinks; ++links) {
    if (path == "-" || path == "/dev/stdout") return {Kind::kStream, "-"};
    struct stat status;
    if (lstat(path.c_str(), &status) != 0) {
      // A name that is too long would otherwise fail only once other files had been replaced.
      if (errno != ENOENT) ThrowFileError("write", path);
      return {Kind::kNewFile, std::move(path)};
    }
    if (S_ISDIR(status.st_mode)) ThrowFileError("write", path, EISDIR);
    if (S_ISREG(status.st_mode)) {
      // Renaming over a read-only file would work, against its owner's wish.
      if (access(path.c_str(), W_OK) != 0) ThrowFileError("write", path);
      return {Kind::kOldFile, std::move(path), status.st_mode, {status.st_dev, status.st_ino}};
    }
    if (!S_ISLNK(status.st_mode) || NamesDescriptor(path)) return {Kind::kStream, std::move(path)};

    char target[PATH_MAX];
    const ssize_t size = readlink(path.c_str(), target, sizeof(target));
    if (size <= 0) ThrowFileError("write", path);
    const std::string_view folder = SplitPath(path).folder;
    path = std::string(target[0] == '/' ? "" : folder.empty() ? "./" : folder).append(target, size);
  }
  ThrowFileError("write", path, ELOOP);
}

Destination Destination::FindStem(std::string path) {
  const std::string_view name = std::string_view(path).substr(SplitPath(path).folder.size());
  struct stat status;
  const bool beside =
      path != "-" && !name.empty() && name != "." && name != ".." &&
      stat(path.c_str(), &status) == 0 &&
      (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && access(path.c_str(), W_OK) != 0));
  return beside ? Destination{Kind::kNewFile, std::move(path)} : Find(std::move(path));
}

bool Destination::IsNull() const {
  struct stat mine;
  struct stat null;
  return (path == "-" ? fstat(STDOUT_FILENO, &mine) : stat(path.c_str(), &mine)) == 0 &&
         stat("/dev/null", &null) == 0 && S_ISCHR(mine.st_mode) && mine.st_rdev == null.st_rdev;
}

bool Destination::IsTerminal() const { return path == "-" && isatty(STDOUT_FILENO) != 0; }

OutputFiles::~OutputFiles() {
  for (const Staged& file : staged_) unlink(file.temporary.c_str());
}

void OutputFiles::Write(Destination destination, std::string_view bytes) {
  const std::string& path = destination.path;
  if (path == "-") return WriteStandardOutput(bytes);
  if (destination.kind == Destination::Kind::kStream) {
    Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND));
    if (stream.get() < 0 || !WriteAll(stream.get(), bytes) || !stream.Close()) {
      ThrowFileError("write", path);
    }
    return;
  }

  // Not mkstemp, whose files ignore the umask.
  static constinit std::atomic<unsigned> counter = 0;
  std::string temporary;
  int number = -1;
  do {
    temporary.assign(SplitPath(path).folder).append(".umber-").append(std::to_string(getpid()));
    temporary.append("-").append(std::to_string(counter++));
    number = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  } while (number < 0 && errno == EEXIST);
  if (number < 0) ThrowFileError("write", path);

  Descriptor file(number);
  staged_.push_back({std::move(temporary), std::move(destination.path)});
  if (destination.kind == Destination::Kind::kOldFile) fchmod(number, destination.mode & 0777);
  if (!WriteAll(number, bytes) || !file.Close()) ThrowFileError("write", staged_.back().path);
}

void OutputFiles::Commit() {
  for (const Staged& file : staged_) {
    if (std::rename(file.temporary.c_str(), file.path.c_str()) != 0) {
      ThrowFileError("write", file.path);
    }
  }
  staged_.clear();
}

}  // namespace umber::cli

#endif  // _WIN32
