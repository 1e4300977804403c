// SPDX-License-Identifier: Apache-2.0
//
// All of the command's reading and writing, on POSIX. Failures throw CallError.
#ifndef SAMPLES_CLI_FILES_H_
#define SAMPLES_CLI_FILES_H_

#include <sys/types.h>

#include <memory>
#include <string>
#include <string_view>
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

using FileIdentity = std::pair<dev_t, ino_t>;

struct FileContents {
  std::string_view bytes() const { return {data.get(), size}; }

  std::unique_ptr<char[]> data;
  size_t size = 0;
  FileIdentity identity;
};

// "-" is standard input.
FileContents ReadFile(const std::string& path, size_t max_size);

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
  mode_t mode = 0;        // Of an old file.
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

}  // namespace umber::cli

#endif  // SAMPLES_CLI_FILES_H_
