// SPDX-License-Identifier: Apache-2.0

#include "samples/cli/project/manifest.h"

// As headers alone, so that no run of the command has another library to load.
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <string_view>

#include "samples/cli/files.h"
#include "samples/cli/request.h"

namespace umber::cli {
namespace {

constexpr size_t kMostManifestBytes = 64 << 10;

class ManifestReader {
 public:
  explicit ManifestReader(const std::filesystem::path& folder)
      : path_((folder / kManifestName).lexically_normal().generic_string()) {
    manifest_.folder = folder;
  }

  Manifest Read() {
    toml::table table;
    try {
      table = toml::parse(ReadFile(path_, kMostManifestBytes).bytes());
    } catch (const toml::parse_error& error) {
      Fail(error.source(), std::string(error.description()));
    }
    if (const toml::node* edition = table.get("edition");
        edition != nullptr && TextOf(*edition) != "2026_pre") {
      Fail(edition->source(),
           "unknown edition '" + TextOf(*edition) + "'; the only one is '2026_pre'");
    }
    const toml::node* root = table.get("root");
    manifest_.root = ToPath(root != nullptr ? PathOf(*root) : "shaders");
    manifest_.include = PatternsOf(table.get("include"));
    manifest_.exclude = PatternsOf(table.get("exclude"));
    if (const toml::node* dependencies = table.get("dependencies")) ReadDependencies(*dependencies);
    if (const toml::node* features = table["umber-lsp"]["features"].node()) {
      if (!features->is_array()) Fail(features->source(), "expected a list of features");
      for (const toml::node& name : *features->as_array())
        manifest_.editor_features.push_back(TextOf(name));
    }
    return std::move(manifest_);
  }

 private:
  [[noreturn]] void Fail(const toml::source_region& place, const std::string& message) const {
    throw CallError(path_ + ':' + std::to_string(place.begin.line) + ':' +
                    std::to_string(place.begin.column) + ": " + message);
  }

  std::string TextOf(const toml::node& node) const {
    if (!node.is_string()) Fail(node.source(), "expected a string");
    return node.as_string()->get();
  }

  std::string PathOf(const toml::node& node) const {
    std::string text = TextOf(node);
    std::ranges::replace(text, '\\', '/');
    if (text.starts_with('/') || text.find(":/") == 1) {
      Fail(node.source(), "'" + text + "' must be relative to this file");
    }
    return ToPath(text).lexically_normal().generic_string();
  }

  std::vector<std::string> PatternsOf(const toml::node* node) const {
    std::vector<std::string> patterns;
    if (node == nullptr) return patterns;
    if (!node->is_array()) Fail(node->source(), "expected a list of patterns");
    for (const toml::node& pattern : *node->as_array()) patterns.push_back(PathOf(pattern));
    return patterns;
  }

  void ReadDependencies(const toml::node& node) {
    manifest_.finds_dependencies = node.is_string() && TextOf(node) == "auto";
    if (manifest_.finds_dependencies) return;
    if (!node.is_table()) Fail(node.source(), "expected a table of dependencies, or \"auto\"");
    for (const auto& [name, value] : *node.as_table()) {
      const toml::table* fields = value.as_table();
      if (fields == nullptr || (fields->contains("path") && fields->contains("package"))) {
        Fail(value.source(), R"(a dependency is {}, { path = "FOLDER" } or { package = "NAME" })");
      }
      Manifest::Dependency& dependency = manifest_.dependencies[std::string(name.str())];
      if (const toml::node* path = fields->get("path")) {
        dependency.folder = manifest_.folder / ToPath(PathOf(*path));
      } else {
        const toml::node* package = fields->get("package");
        dependency.package = package != nullptr ? TextOf(*package) : std::string(name.str());
      }
    }
  }

  const std::string path_;
  Manifest manifest_;
};

// Whether the pattern names the file, or a folder that holds it.
bool MatchesPattern(const std::filesystem::path& pattern, const std::filesystem::path& file) {
  const std::vector<std::filesystem::path> parts(file.begin(), file.end());
  // By count of the file's parts: whether the pattern so far can end there.
  std::vector<bool> ends(parts.size() + 1);
  ends[0] = true;
  for (const std::filesystem::path& piece : pattern) {
    if (piece.empty() || piece == ".") continue;
    if (piece == "**") {
      std::fill(std::find(ends.begin(), ends.end(), true), ends.end(), true);
      continue;
    }
    for (size_t i = parts.size(); i > 0; --i) {
      ends[i] = ends[i - 1] && MatchesWildcards(piece.string(), parts[i - 1].string());
    }
    ends[0] = false;
  }
  // A last piece with a wildcard stands for files alone.
  const bool is_for_files = pattern.filename().string().find_first_of("*?") != std::string::npos;
  return is_for_files ? ends.back() : std::find(ends.begin(), ends.end(), true) != ends.end();
}

}  // namespace

Manifest Manifest::Read(const std::filesystem::path& folder) {
  return ManifestReader(folder).Read();
}

bool Manifest::Includes(const std::filesystem::path& file) const {
  const std::filesystem::path path = (root / file).lexically_normal();
  const auto matches = [&](const std::string& pattern) {
    return MatchesPattern(ToPath(pattern), path);
  };
  return (include.empty() || std::ranges::any_of(include, matches)) &&
         std::ranges::none_of(exclude, matches);
}

}  // namespace umber::cli
