// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/documents.h"

#include <algorithm>
#include <filesystem>
#include <new>
#include <utility>

#include "samples/cli/files.h"
#include "samples/lsp/uri.h"
#include "umber/lint.h"

namespace umber::lsp {

std::vector<std::string> Documents::Configure(const Json& settings) {
  settings_ = settings;
  lines_.clear();
  session_.reset();
  workspace_ = std::make_unique<cli::Workspace>(ProjectOptions{});
  lints = {"all"};

  chosen_ = {.parse = {.allowed_extensions = ExtensionSet::All()}};  // As the command has it.
  package_features_.clear();
  std::vector<std::string> problems;
  const auto read = [&](const char* name, auto take) {
    try {
      if (settings_.contains(name)) take(settings_.at(name));
    } catch (const std::exception& error) {
      problems.push_back(std::string("the setting '") + name + "' is wrong: " + error.what());
    }
  };
  read("wesl", [&](const Json& value) { chosen_.wesl = value.get<bool>(); });
  read("dialect", [&](const Json& value) {
    if (value != "wgpu" && value != "webgpu") throw std::runtime_error("it is 'webgpu' or 'wgpu'");
    chosen_.parse.dialect = value == "wgpu" ? Dialect::kWgpu : Dialect::kWebGpu;
  });
  read("features", [&](const Json& value) {
    for (const auto& entry : value.items()) {
      chosen_.link.features.push_back(value.is_object()
                                          ? Feature{entry.key(), entry.value().get<bool>()}
                                          : Feature{entry.value().get<std::string>()});
    }
  });
  read("constants", [&](const Json& value) {
    for (const auto& entry : value.items()) {
      const Json& code = entry.value();
      chosen_.link.constants.push_back(
          {entry.key(), code.is_string() ? code.get<std::string>() : code.dump()});
    }
  });
  read("packages", [&](const Json& value) {
    for (const auto& entry : value.items()) {
      workspace_->AddPackage(entry.key(),
                             cli::ToPath(root) / cli::ToPath(entry.value().get<std::string>()));
    }
  });
  read("lints", [&](const Json& value) {
    const auto names = value.get<std::vector<std::string>>();
    for (const std::string& name : names) {
      if (name != "all" && std::ranges::count(LintNames(), name) == 0)
        throw std::runtime_error("there is no lint '" + name + "'");
    }
    lints = names;
  });

  for (auto& [uri, document] : open) Locate(document);
  StartSession();
  return problems;
}

void Documents::StartSession() {
  query::Settings settings = chosen_;
  // The last of a name wins, so the editor's settings come after the packages'.
  for (const std::string& name : package_features_)
    settings.link.features.insert(settings.link.features.begin(), {name});
  session_ = std::make_unique<query::Session>(workspace_->MakeLoader(), settings);
  for (const auto& [uri, document] : open) Update(document);
}

void Documents::Locate(Document& document) {
  // A document that is in no package, such as an unsaved one, gets one to itself.
  std::string name = UriOfFile(document.uri);
  std::ranges::replace(name, '/', '_');
  document.path = name + (document.uri.ends_with(".wesl") ? "/main.wesl" : "/main.wgsl");
  document.problem.clear();
  try {
    const std::string file = FileOfUri(document.uri);
    if (!file.empty()) document.path = workspace_->Open({file, document.text});
  } catch (const std::runtime_error& error) {
    document.problem = error.what();
  }
  if (const std::optional<cli::Manifest> manifest = workspace_->ManifestOf(document.path))
    package_features_.insert(manifest->editor_features.begin(), manifest->editor_features.end());
}

Document& Documents::Open(Document document) {
  Document& kept = open[document.uri];
  kept = std::move(document);
  const size_t known_features = package_features_.size();
  Locate(kept);
  if (package_features_.size() != known_features) Reload();
  Update(kept);
  return kept;
}

void Documents::Update(const Document& document) {
  lines_.clear();
  if (!session_->SetText(document.path, document.text)) throw std::bad_alloc();
}

void Documents::Close(const std::string& uri) {
  open.erase(uri);
  Reload();  // What was not saved is gone.
}

Document& Documents::Find(const Json& params) {
  const auto uri = params.at("textDocument").at("uri").get<std::string>();
  const auto found = open.find(uri);
  if (found == open.end())
    throw ProtocolError(ErrorCode::kInvalidParams, "'" + uri + "' is not open");
  return found->second;
}

std::vector<std::string> Documents::PackagePaths() {
  if (open.empty() && !root.empty()) return {workspace_->Open({root + "/-", ""})};
  std::vector<std::string> paths;
  std::set<std::string> packages;
  for (const auto& [uri, document] : open) {
    if (packages.insert(document.path.substr(0, document.path.find('/'))).second)
      paths.push_back(document.path);
  }
  return paths;
}

std::string Documents::UriOf(const std::string& path) {
  for (const auto& [uri, document] : open) {
    if (document.path == path) return uri;
  }
  return UriOfFile(session_->File(path).name);
}

const Lines& Documents::LinesOf(const std::string& path) {
  return lines_.try_emplace(path, session_->File(path).text, encoding).first->second;
}

}  // namespace umber::lsp
