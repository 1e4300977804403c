// SPDX-License-Identifier: Apache-2.0

#include "src/query/files.h"

#include <algorithm>

#include "src/base/out_of_memory.h"
#include "src/query/repair.h"

namespace umber::query {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
// A left-to-right mark, which is blankspace in WGSL. It stands in, so that no offset moves.
constexpr std::string_view kBlankOfEqualSize = "\xE2\x80\x8E";
constexpr uint32_t kMostDrafts = 64;
constexpr size_t kMostListedNames = 20000;
constexpr int kMostFolderDepth = 16;

}  // namespace

std::string_view ModuleOfPath(std::string_view path) {
  const size_t dot = path.find_last_of("./");
  if (dot != std::string_view::npos && path[dot] == '.') path = path.substr(0, dot);
  const size_t slash = path.find('/');
  return slash != std::string_view::npos && path.substr(slash) == "/package" ? path.substr(0, slash)
                                                                             : path;
}

Files::Entry& Files::EntryOf(std::string_view path) {
  if (const auto known = entries_.find(path); known != entries_.end()) return known->second;
  std::optional<ProjectFile> file = loader.read ? loader.read(path) : std::nullopt;
  // An editor does not count the mark of a file that it opens.
  if (file && file->text.starts_with(kByteOrderMark)) file->text.erase(0, kByteOrderMark.size());
  return entries_[std::string(path)] = {std::move(file)};
}

void Files::SetText(std::string_view path, std::string_view text) {
  ProjectFile file = {std::string(text), std::string(File(path).name)};
  if (text.starts_with(kByteOrderMark))
    file.text.replace(0, kByteOrderMark.size(), kBlankOfEqualSize);
  Forget(path);
  entries_[std::string(path)] = {std::move(file)};
}

void Files::Forget(std::string_view path) {
  trees_.clear();
  const auto found = entries_.find(path);
  if (found == entries_.end()) return;
  if (found->second.is_in_project) project_.reset();
  entries_.erase(found);
}

SourceFile Files::File(std::string_view path) {
  const std::optional<ProjectFile>& file = EntryOf(path).file;
  return file ? SourceFile{file->name, file->text} : SourceFile{};
}

const Source* Files::SourceOf(std::string_view path) {
  Entry& entry = EntryOf(path);
  if (entry.source == nullptr && entry.file && entry.file->error.empty()) {
    entry.source = std::make_unique<const Source>(path, entry.file->text);
  }
  return entry.source.get();
}

const Source* Files::SourceOfModule(std::string_view module) {
  if (module.empty()) return nullptr;
  const std::string stem =
      std::string(module) + (module.find('/') == std::string_view::npos ? "/package" : "");
  const Source* source = SourceOf(stem + ".wesl");
  return source != nullptr ? source : SourceOf(stem + ".wgsl");
}

void Files::AddPaths(const std::string& folder, size_t& budget,
                     std::set<std::string>& paths) const {
  if (std::ranges::count(folder, '/') > kMostFolderDepth) return;
  for (const std::string& name : loader.list(folder)) {
    if (budget == 0) return;
    --budget;
    const std::string path = std::string(folder).append("/").append(name);
    if (name.ends_with(".wesl") || name.ends_with(".wgsl")) {
      paths.insert(path);
    } else if (name.find('.') == std::string::npos && name != "node_modules") {
      AddPaths(path, budget, paths);
    }
  }
}

std::set<std::string> Files::AllPaths(std::string_view path) {
  std::set<std::string> paths;
  for (const auto& [known, entry] : entries_) {
    if (entry.file) paths.insert(known);
  }
  if (!loader.list) return paths;
  const std::string own(path.substr(0, path.find('/')));
  std::set<std::string> packages = {own};
  for (const std::string& name : loader.list("")) {
    packages.insert(loader.find_package ? loader.find_package(own, name) : name);
  }
  packages.erase("");
  size_t budget = kMostListedNames;
  for (const std::string& package : packages) AddPaths(package, budget, paths);
  return paths;
}

Program Files::Check(std::string_view path, std::string_view text) {
  if (!IsWesl(path)) {
    const SourceFile file = {path, text};
    ParseOptions options = settings.parse;
    options.keep_syntax = true;
    return Program::ParseFiles({&file, 1}, options);
  }
  if (!project_ || ++draft_count_ > kMostDrafts) {
    const auto read = [this](std::string_view wanted) -> std::optional<ProjectFile> {
      if (wanted == draft_path_) return std::move(draft_);
      Entry& entry = EntryOf(wanted);
      entry.is_in_project = true;
      if (!entry.file) return std::nullopt;
      return ProjectFile{.text = entry.file->text, .error = entry.file->error};
    };
    project_.emplace(ProjectLoader{read, loader.list, loader.find_package},
                     ProjectOptions{settings.parse});
    draft_count_ = 0;
    for (auto& [known, entry] : entries_) entry.is_in_project = false;
  }
  draft_path_ =
      std::string(path.substr(0, path.rfind('.'))) + ".draft" + std::to_string(draft_count_);
  draft_ = {std::string(text), std::string(path)};
  Program program = project_->Link(draft_path_, settings.link);
  // The project would remember the file that failed.
  if (RanOutOfMemory(program.diagnostics())) project_.reset();
  return program;
}

syntax::Tree Files::TypedTree(std::string_view path, const std::string& text) {
  const Program program = Check(path, Repaired(text));
  syntax::Tree tree(program);
  PassOnShortage(RanOutOfMemory(program.diagnostics()) || RanOutOfMemory(tree.diagnostics()));
  return tree;
}

const syntax::Tree& Files::TypedTree(std::string_view path) {
  if (const auto known = trees_.find(path); known != trees_.end()) return known->second;
  return trees_.emplace(path, TypedTree(path, std::string(File(path).text))).first->second;
}

}  // namespace umber::query
