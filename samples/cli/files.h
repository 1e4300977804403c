// SPDX-License-Identifier: Apache-2.0
//
// All that the programs ask of the system, in files_posix.cc or files_windows.cc. Paths are UTF-8.
// Failures throw CallError.
#ifndef SAMPLES_CLI_FILES_H_
#define SAMPLES_CLI_FILES_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace umber::cli {

// "a/b.c.d" is "a/", "b.c" and ".d".
struct PathParts {
  std::string_view folder;
  std::string_view stem;
  std::string_view extension;
};

PathParts SplitPath(std::string_view path);

// For all text that is not ASCII. On Windows, a path takes plain text to be in a legacy encoding.
std::filesystem::path ToPath(std::string_view text);

// Absolute, and free of symbolic links. Empty if there is no such file or folder.
std::filesystem::path RealPath(const std::filesystem::path& path);

// Whether one name in a path matches a pattern with wildcards.
bool MatchesWildcards(const std::string& pattern, const std::string& name);

// A volume, and a file on it.
using FileIdentity = std::pair<uint64_t, uint64_t>;

// Of a regular file.
std::optional<FileIdentity> IdentityOf(const std::string& path);

struct FileContents {
  std::string_view bytes() const { return {data.get(), size}; }
  // The bytes after a byte order mark, or all of them if there is none.
  std::string_view text() const;

  std::unique_ptr<char[]> data;
  size_t size = 0;
  FileIdentity identity;
};

// The limit on a shader that is read. The library has a lower one, and a better message.
inline constexpr size_t kMostFileBytes = size_t{256} << 20;

// "-" is standard input.
FileContents ReadFile(const std::string& path, size_t max_size);

// Makes the standard streams carry bytes unchanged, and a closed pipe fail like any other write.
void PrepareStandardStreams();
// Whether standard error is a terminal that takes escape sequences.
bool ErrorsGoToTerminal();

void WriteStandardOutput(std::string_view bytes);
// There is nowhere to report a failure of this one.
void WriteStandardError(std::string_view bytes);

// Where an output name leads, after symbolic links.
struct Destination {
  enum class Kind {
    kNewFile,
    kOldFile,
    kStream,  // Standard output, a pipe or a device: it cannot be replaced, only written to.
  };

  static Destination Find(std::string path);
  // For a name that others are made from. A file or a folder of that very name is not in the way.
  static Destination FindStem(std::string path);

  // Whether it is the null device, which takes anything.
  bool IsNull() const;
  bool IsTerminal() const;

  Kind kind = Kind::kStream;
  std::string path;       // "-" for standard output.
  uint32_t mode = 0;      // Of an old file.
  FileIdentity identity;  // Of an old file.
};

// Writes files beside their destinations, and moves them into place only when all are whole.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();  // Removes what was not committed.

  // A stream gets the bytes at once.
  void Write(Destination destination, std::string_view bytes);
  void Commit();

 private:
  struct Staged {
    std::string temporary;
    std::string path;
  };

  std::vector<Staged> staged_;
};

// Writes one file, whole or not at all.
void WriteOneFile(Destination destination, std::string_view bytes);

// Throws the CallError for a failure to "read" or "write" a file.
[[noreturn]] void ThrowFileError(std::string_view verb, const std::string& path,
                                 std::error_code error);

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FILES_H_
