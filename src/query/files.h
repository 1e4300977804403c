// SPDX-License-Identifier: Apache-2.0
//
// The texts of a session, and what is kept of each between edits.
#ifndef UMBER_SRC_QUERY_FILES_H_
#define UMBER_SRC_QUERY_FILES_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/query/source.h"
#include "umber/query.h"
#include "umber/syntax.h"

namespace umber::query {

class Files {
 public:
  Files(ProjectLoader loader, Settings settings)
      : loader(std::move(loader)), settings(std::move(settings)) {}

  void SetText(std::string_view path, std::string_view text);
  void Forget(std::string_view path);
  SourceFile File(std::string_view path);
  bool IsWesl(std::string_view path) const { return settings.wesl || path.ends_with(".wesl"); }

  // Both give null if there is no such file. A module is as "app/lights/sun", or "app".
  const Source* SourceOf(std::string_view path);
  const Source* SourceOfModule(std::string_view module);
  // The paths in the package of this file, and in those that it can name.
  std::set<std::string> AllPaths(std::string_view path);

  // Checks `text` as if the file held it.
  Program Check(std::string_view path, std::string_view text);
  // The same, with types for as much as can have them: what does not parse is blanked out first.
  syntax::Tree TypedTree(std::string_view path, const std::string& text);
  const syntax::Tree& TypedTree(std::string_view path);

  const ProjectLoader loader;
  const Settings settings;

 private:
  struct Entry {
    std::optional<ProjectFile> file;
    std::unique_ptr<const Source> source;
    bool is_in_project = false;  // `project_` has read it.
  };

  Entry& EntryOf(std::string_view path);
  void AddPaths(const std::string& folder, size_t& budget, std::set<std::string>& paths) const;

  std::map<std::string, Entry, std::less<>> entries_;
  std::map<std::string, syntax::Tree, std::less<>> trees_;
  // A project keeps each file that it has parsed. So that an edit of the root need not discard them
  // all, each text of the root is a draft: the same module under another extension.
  std::optional<Project> project_;
  uint32_t draft_count_ = 0;
  std::string draft_path_;
  ProjectFile draft_;
};

// "app/lights/sun.wesl" gives "app/lights/sun", and "app/package.wesl" gives "app".
std::string_view ModuleOfPath(std::string_view path);

}  // namespace umber::query

#endif  // UMBER_SRC_QUERY_FILES_H_
