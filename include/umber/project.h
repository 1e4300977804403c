// SPDX-License-Identifier: Apache-2.0
//
// Shaders that are spread over files: WESL's imports and conditions, and a preprocessor's markers.
// docs/projects.md is the guide, and docs/wesl.md has the language.
#ifndef UMBER_PROJECT_H_
#define UMBER_PROJECT_H_

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/export.h"
#include "umber/program.h"

namespace umber {

struct ProjectFile {
  std::string text;        // UTF-8. A byte order mark is skipped.
  std::string name = {};   // What diagnostics and debug information call it; by default its path.
  std::string error = {};  // If it is there but cannot be used: why.
};

// Where a project finds its files. A path has '/' between its parts, and starts with a package's
// name: "app/lights/sun.wesl" is the module `app::lights::sun`, and "app/package.wesl" is `app`.
// A project makes one call at a time, from whichever thread is linking. None may throw.
struct ProjectLoader {
  // Nothing if there is no such file. Each path is asked for once. Its parts are identifiers, but
  // for its extension and for what it shares with a root's path.
  std::function<std::optional<ProjectFile>(std::string_view path)> read;
  // Optional, for suggestions: the names of the files and folders in a folder. For the empty
  // folder, the names of the packages.
  std::function<std::vector<std::string>(std::string_view folder)> list = {};
  // Optional: the package that `name` stands for in the code of the package `user`, or an empty
  // string if there is none. By default, all packages know each other by their own names.
  std::function<std::string(std::string_view user, std::string_view name)> find_package = {};
};

struct ProjectOptions {
  ParseOptions parse = {};    // Its budget holds for each file, and for each link.
  bool line_markers = false;  // As for `ParsePreprocessed`.
};

struct Feature {
  std::string name;
  bool on = true;
};

// `const name = value;` in the module `constants`.
struct HostConstant {
  std::string name;
  std::string value;  // A WGSL expression.
};

// In both lists, the last of a name wins.
struct LinkOptions {
  std::vector<Feature> features = {};  // Any other is false.
  std::vector<HostConstant> constants = {};
};

// WESL files, each of which is read and parsed once, when a link first needs it. It is cheap to
// copy, and safe to use from any number of threads at once. To see changed files, make a new one.
class UMBER_API Project {
 public:
  // Takes a copy of `files`, whose names are their paths.
  explicit Project(std::span<const SourceFile> files, const ProjectOptions& options = {});
  explicit Project(ProjectLoader loader, const ProjectOptions& options = {});

  // Checks the declarations of the file at the path `root`, and all that they reach, as one module.
  // The program may outlive the project. Its `files` are those that the link looked into.
  Program Link(std::string_view root, const LinkOptions& options = {}) const;

 private:
  struct Data;
  std::shared_ptr<Data> data_;  // Null if memory ran out.
};

// `Program::Parse`, for the output of a C preprocessor. It accepts the lines `#line 7 "a.wgsl"`,
// `#line 7` and `# 7 "a.wgsl" 1`, and places what follows each where it says. The program has a
// file for each stretch of text between them, and offsets are within those.
UMBER_API Program ParsePreprocessed(SourceFile file, const ParseOptions& options = {});

}  // namespace umber

#endif  // UMBER_PROJECT_H_
