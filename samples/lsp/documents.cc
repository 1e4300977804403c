// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/documents.h"

#include <algorithm>
#include <filesystem>
#include <new>
#include <utility>

#include "umber/lint.h"

namespace umber::lsp {

std::vector<std::string> Documents::Configure(const Json& settings) {
  settings_ = settings;
  lines_.clear();
  session_.reset();
  workspace_ = std::make_unique<cli::Workspace>(ProjectOptions{});
  lints = {"all"};

  query::Settings chosen;
  std::vector<std::string> problems;
  const auto read = [&](const char* name, auto take) {
    try {
      if (settings_.contains(name)) take(settings_.at(name));
    } catch (const std::exception& error) {
      problems.push_back(std::string("the setting '") + name + "' is wrong: " + error.what());
    }
  };
  read("wesl", [&](const Json& value) { chosen.wesl = value.get<bool>(); });
  read("features", [&](const Json& value) {
    for (const Json& name : value) chosen.link.features.push_back({name.get<std::string>()});
  });
  read("constants", [&](const Json& value) {
    for (const auto& entry : value.items()) {
      const Json& code = entry.value();
      chosen.link.constants.push_back(
          {entry.key(), code.is_string() ? code.get<std::string>() : code.dump()});
    }
  });
  read("packages", [&](const Json& value) {
    for (const auto& entry : value.items()) {
      workspace_->AddPackage(entry.key(),
                             std::filesystem::path(root) / entry.value().get<std::string>());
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

  session_ = std::make_unique<query::Session>(workspace_->MakeLoader(), chosen);
  for (auto& [uri, document] : open) Attach(document);
  return problems;
}

void Documents::Attach(Document& document) {
  // A document that is in no package, as one that was never saved, gets one to itself.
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
  Update(document);
}

Document& Documents::Open(Document document) {
  Document& kept = open[document.uri];
  kept = std::move(document);
  Attach(kept);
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
