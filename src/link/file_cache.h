// SPDX-License-Identifier: Apache-2.0
//
// The files of a project, each read and parsed once for all links and threads.
#ifndef UMBER_SRC_LINK_FILE_CACHE_H_
#define UMBER_SRC_LINK_FILE_CACHE_H_

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "src/link/syntax/parsed_file.h"
#include "umber/project.h"

namespace umber::link {

class FileCache {
 public:
  struct File {
    std::shared_ptr<const ParsedFile> parsed;  // Null if it is missing, or has an `error`.
    std::string error;
  };

  FileCache(ProjectLoader loader, const ProjectOptions& options)
      : loader_(std::move(loader)), options_(options) {}

  const ProjectOptions& options() const { return options_; }

  // What these return lives as long as the cache.
  const File& Get(std::string_view path);
  const std::vector<std::string>& List(std::string_view folder);
  std::string_view FindPackage(std::string_view user, std::string_view name);

 private:
  struct Slot {
    std::mutex mutex;  // Held while the file is read and parsed, so that others wait for it.
    bool is_known = false;
    File file;
  };
  template <typename Value>
  using ByText = std::map<std::string, Value, std::less<>>;

  const ProjectLoader loader_;
  const ProjectOptions options_;
  std::mutex mutex_;  // Guards the maps and the loader.
  ByText<Slot> slots_;
  ByText<std::vector<std::string>> folders_;
  ByText<std::string> packages_;
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_FILE_CACHE_H_
