// SPDX-License-Identifier: Apache-2.0
//
// A package's wesl.toml.
#ifndef SAMPLES_CLI_PROJECT_MANIFEST_H_
#define SAMPLES_CLI_PROJECT_MANIFEST_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace umber::cli {

inline constexpr char kManifestName[] = "wesl.toml";

struct Manifest {
  // One of the two is set.
  struct Dependency {
    std::filesystem::path folder;
    std::string package;  // Its name for npm or Cargo.
  };

  // Reads the one in `folder`. Throws CallError.
  static Manifest Read(const std::filesystem::path& folder);

  // Whether `include` and `exclude` let this file, which is relative to `root`, be a module.
  bool Includes(const std::filesystem::path& file) const;

  std::filesystem::path folder;
  std::filesystem::path root;        // Relative to `folder`.
  std::vector<std::string> include;  // Empty for everything.
  std::vector<std::string> exclude;
  std::map<std::string, Dependency, std::less<>> dependencies;
  bool finds_dependencies = false;           // `dependencies = "auto"`
  std::vector<std::string> editor_features;  // `features` in the table `umber-lsp`.
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_MANIFEST_H_
