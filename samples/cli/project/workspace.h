// SPDX-License-Identifier: Apache-2.0
//
// WESL packages on disk: which one a file belongs to, and what its imports may reach. It knows
// nothing of flags or outputs, so an editor's tools can use it too.
#ifndef SAMPLES_CLI_PROJECT_WORKSPACE_H_
#define SAMPLES_CLI_PROJECT_WORKSPACE_H_

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "samples/cli/project/manifest.h"
#include "umber/project.h"

namespace umber::cli {

// Any number of threads may use it at once.
class Workspace {
 public:
  explicit Workspace(const ProjectOptions& options);

  // Makes the package in `folder` known to all others as `name`. Throws CallError.
  void AddPackage(const std::string& name, const std::filesystem::path& folder);

  // Returns the path by which `project` knows this file, whose text the caller has already. Its
  // package is the deepest added one that holds it, or else that of the nearest wesl.toml, or else
  // its own folder. Throws CallError.
  std::string Open(SourceFile file);

  const Project& project() const { return project_; }
  // For another project over the same packages, as after an edit. It must not outlive this.
  ProjectLoader MakeLoader();
  // The manifest of the package that holds a project's path, if it has one.
  std::optional<Manifest> ManifestOf(std::string_view path) const;
  // The modules and manifests that have been read so far.
  std::vector<std::string> FilesRead() const;

 private:
  struct Package {
    std::filesystem::path folder;  // As messages spell it.
    std::filesystem::path real;    // Absolute, and free of symbolic links.
    std::optional<Manifest> manifest;
    bool is_manifest_root = false;  // If not, only the manifest's dependencies apply.
    std::string error;              // Why none of its files can be used.
  };

  // These run under the lock. Those that return text return a key of `packages_`.
  Package Describe(const std::filesystem::path& folder);
  std::string Keep(Package package);
  std::string PackageOfFolder(const std::filesystem::path& folder);
  std::string FindPackage(std::string_view user, std::string_view name);
  std::optional<ProjectFile> Read(std::string_view path);
  std::string WhyNotAModule(const Package& package, const std::filesystem::path& relative) const;
  std::vector<std::string> List(std::string_view folder) const;

  template <typename Value>
  using ByText = std::map<std::string, Value, std::less<>>;

  mutable std::mutex mutex_;
  ByText<Package> packages_;
  ByText<std::string> added_;   // From a name to a key of `packages_`.
  ByText<std::string> paths_;   // From the name of an opened file.
  ByText<ProjectFile> opened_;  // By path, until the project asks for it.
  std::vector<std::string> files_read_;
  bool is_link_farm_ = false;  // A root is itself a link out of its package, as in some sandboxes.
  const Project project_;
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_PROJECT_WORKSPACE_H_
