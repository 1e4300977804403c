// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/project/workspace.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "samples/cli/files.h"
#include "samples/cli/request.h"

namespace umber::cli {
namespace {

namespace fs = std::filesystem;

// The library has a lower limit, and a better message.
constexpr size_t kMostModuleBytes = size_t{32} << 20;

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return !folder.empty() &&
         std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
             folder.end();
}

bool HasManifest(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / kManifestName, ignored);
}

// The nearest of `folder` and those above it that passes `test`. It is relative if `folder` is.
template <typename Test>
std::optional<fs::path> FindAbove(const fs::path& folder, Test test) {
  for (fs::path above = RealPath(folder); !above.empty(); above = above.parent_path()) {
    if (test(above)) return folder.is_absolute() ? above : above.lexically_proximate(RealPath("."));
    if (above == above.root_path()) break;
  }
  return std::nullopt;
}

}  // namespace

Workspace::Workspace(const ProjectOptions& options) : project_(MakeLoader(), options) {}

ProjectLoader Workspace::MakeLoader() {
  const auto locked = [this](auto method) {
    return [this, method](auto... arguments) {
      const std::lock_guard lock(mutex_);
      return (this->*method)(arguments...);
    };
  };
  return {locked(&Workspace::Read), locked(&Workspace::List), locked(&Workspace::FindPackage)};
}

std::optional<Manifest> Workspace::ManifestOf(std::string_view path) const {
  const std::lock_guard lock(mutex_);
  const auto found = packages_.find(path.substr(0, path.find('/')));
  return found != packages_.end() ? found->second.manifest : std::nullopt;
}

// The package whose manifest is in `folder` or, if there is none, whose modules are.
Workspace::Package Workspace::Describe(const fs::path& folder) {
  Package package = {folder};
  if (HasManifest(folder)) {
    files_read_.push_back((folder / kManifestName).lexically_normal().generic_string());
    package.manifest = Manifest::Read(folder);
    package.is_manifest_root = true;
    package.folder /= package.manifest->root;
  }
  package.real = RealPath(package.folder);
  return package;
}

// A folder is one package, by however many ways it is reached.
std::string Workspace::Keep(Package package) {
  for (const auto& [key, known] : packages_) {
    if (!package.real.empty() && known.real == package.real) return key;
  }
  // The linker may put the start of a key in a name; no name in code can be the whole of one.
  std::string key =
      package.real.filename().generic_string() + '#' + std::to_string(packages_.size());
  packages_[key] = std::move(package);
  return key;
}

void Workspace::AddPackage(const std::string& name, const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  Package package = Describe(folder);
  std::error_code ignored;
  if (!fs::is_directory(package.real, ignored)) {
    throw CallError("the package '" + name + "' has no folder '" + package.folder.generic_string() +
                    "'");
  }
  const std::string key = Keep(std::move(package));
  if (added_.emplace(name, key).first->second != key) {
    throw CallError("the package '" + name + "' is given two folders");
  }
}

std::string Workspace::PackageOfFolder(const fs::path& folder) {
  const fs::path real = RealPath(folder);
  const std::string* deepest = nullptr;
  for (const auto& [name, key] : added_) {
    const fs::path& holder = packages_[key].real;
    if (IsWithin(real, holder) &&
        (deepest == nullptr || IsWithin(holder, packages_[*deepest].real)))
      deepest = &key;
  }
  if (deepest != nullptr) return *deepest;

  Package package;
  if (const std::optional<fs::path> above = FindAbove(folder, HasManifest))
    package = Describe(*above);
  if (!IsWithin(real, package.real)) package = {folder, real, std::move(package.manifest)};
  return Keep(std::move(package));
}

std::string Workspace::Open(SourceFile file) {
  const std::lock_guard lock(mutex_);
  if (const auto known = paths_.find(file.name); known != paths_.end()) return known->second;
  const fs::path name = ToPath(file.name);
  const std::string key = PackageOfFolder(name.parent_path());
  const fs::path& package = packages_[key].real;
  const fs::path relative =
      RealPath(name.parent_path()).lexically_relative(package) / name.filename();
  const fs::path real = RealPath(name);
  is_link_farm_ |= !real.empty() && !IsWithin(real, package);

  const std::string path = key + '/' + relative.lexically_normal().generic_string();
  opened_[path] = {std::string(file.text), std::string(file.name)};
  return paths_[std::string(file.name)] = path;
}

std::string Workspace::FindPackage(std::string_view user, std::string_view name) {
  if (const auto added = added_.find(name); added != added_.end()) return added->second;
  const auto found = packages_.find(user);
  if (found == packages_.end() || !found->second.manifest) return {};
  const Manifest& manifest = *found->second.manifest;
  const auto listed = manifest.dependencies.find(name);
  const bool is_listed = listed != manifest.dependencies.end();
  if (!is_listed && !manifest.finds_dependencies) return {};

  Manifest::Dependency dependency =
      is_listed ? listed->second : Manifest::Dependency{{}, std::string(name)};
  if (dependency.folder.empty()) {
    const fs::path installed = fs::path("node_modules") / ToPath(dependency.package);
    const auto holds_it = [&](const fs::path& folder) { return HasManifest(folder / installed); };
    if (const auto above = FindAbove(manifest.folder, holds_it)) {
      dependency.folder = *above / installed;
    } else if (!is_listed) {
      return {};
    } else {
      return Keep({.error = "there is no " + (installed / kManifestName).generic_string() +
                            "; say where the package is with --package " + std::string(name) +
                            "=DIR"});
    }
  }
  try {
    Package package = Describe(dependency.folder);
    if (package.real.empty())
      package.error =
          "its package has no folder '" + package.folder.lexically_normal().generic_string() + "'";
    return Keep(std::move(package));
  } catch (const CallError& error) {
    return Keep({.error = error.what()});
  }
}

// Empty if the file, which exists, is a module of the package.
std::string Workspace::WhyNotAModule(const Package& package, const fs::path& relative) const {
  const fs::path real = RealPath(package.folder / relative);
  std::error_code ignored;
  if (!fs::is_regular_file(real, ignored)) return "is not a regular file";
  if (!is_link_farm_ && !IsWithin(real, package.real))
    return "leaves its package through a symbolic link";
  if (!package.is_manifest_root) return {};
  if (!package.manifest->Includes(relative))
    return "is left out by 'include' or 'exclude' in wesl.toml";
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (HasManifest(package.folder / folder)) return "belongs to the package of another wesl.toml";
  }
  return {};
}

std::optional<ProjectFile> Workspace::Read(std::string_view path) {
  if (const auto opened = opened_.find(path); opened != opened_.end()) {
    return std::move(opened_.extract(opened).mapped());
  }
  const auto found = packages_.find(path.substr(0, path.find('/')));
  if (found == packages_.end()) return std::nullopt;
  const Package& package = found->second;
  if (!package.error.empty()) return ProjectFile{.error = package.error};

  const fs::path relative = ToPath(path.substr(path.find('/') + 1));
  std::string name = (package.folder / relative).lexically_normal().generic_string();
  // After a symbolic link, `..` does not undo the step before it.
  if (RealPath(ToPath(name)) != RealPath(package.folder / relative))
    name = (package.folder / relative).generic_string();
  std::error_code error;
  if (fs::symlink_status(ToPath(name), error).type() == fs::file_type::not_found)
    return std::nullopt;
  if (error) return ProjectFile{.error = "'" + name + "': " + error.message()};
  if (const std::string why = WhyNotAModule(package, relative); !why.empty()) {
    return ProjectFile{.error = "'" + name + "' " + why};
  }
  try {
    files_read_.push_back(name);
    return ProjectFile{std::string(ReadFile(name, kMostModuleBytes).bytes()), name};
  } catch (const CallError& failure) {
    return ProjectFile{.error = failure.what()};
  }
}

std::vector<std::string> Workspace::List(std::string_view folder) const {
  std::vector<std::string> names;
  if (folder.empty()) {
    for (const auto& [name, key] : added_) names.push_back(name);
    for (const auto& [key, package] : packages_) {
      if (!package.manifest) continue;
      for (const auto& [name, dependency] : package.manifest->dependencies) names.push_back(name);
    }
    return names;
  }
  const std::string_view key = folder.substr(0, folder.find('/'));
  const auto found = packages_.find(key);
  if (found == packages_.end()) return names;
  std::error_code error;
  for (fs::directory_iterator entry(
           ToPath(found->second.real.generic_string() + std::string(folder.substr(key.size()))),
           error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const fs::path extension = entry->path().extension();
    if (extension.empty() || extension == ".wesl" || extension == ".wgsl")
      names.push_back(entry->path().filename().string());
  }
  return names;
}

std::vector<std::string> Workspace::FilesRead() const {
  const std::lock_guard lock(mutex_);
  return files_read_;
}

}  // namespace umber::cli
