// SPDX-License-Identifier: Apache-2.0
//
// From a module's path to its file.
#include "src/link/modules.h"

#include <algorithm>
#include <utility>

#include "src/base/limits.h"
#include "src/base/spelling.h"
#include "src/link/limits.h"

namespace umber::link {
namespace {

constexpr std::string_view kExtensions[] = {".wesl", ".wgsl"};
constexpr std::string_view kPackageFile = "/package";

std::string_view WithoutExtension(std::string_view name) {
  const size_t dot = name.rfind('.');
  return dot != std::string_view::npos && name.find('/', dot) == std::string_view::npos
             ? name.substr(0, dot)
             : name;
}

}  // namespace

Modules::Modules(FileCache& cache, Features& features, SourceMap& sources, FileList& used,
                 Arena& arena, Diagnostics& diagnostics)
    : cache_(cache),
      features_(features),
      sources_(sources),
      used_(used),
      arena_(arena),
      diagnostics_(diagnostics),
      by_path_(arena),
      units_(arena),
      path_(arena) {}

Unit* Modules::AddUnit(const std::shared_ptr<const ParsedFile>& file, std::string_view path) {
  const uint32_t offset = sources_.next_offset();
  if (uint64_t{offset} + file->module.sources.next_offset() > limits::kSourceBytes + 1) {
    diagnostics_.Error(kNowhere, "source-size",
                       "with '{}', the files pass the source size limit of {} MiB",
                       std::string_view(file->name), limits::kSourceBytes >> 20);
    Arena::Abandon(Failure::kReported);
  }
  used_.push_back(file);
  for (const SourceMap::File& part : file->module.sources.files()) {
    sources_.Add(part.name, part.text, kNowhere, part.first_line);
  }
  // A file that is too large to load still needs a place for its error.
  if (sources_.next_offset() == offset) sources_.Add(file->name, "");
  units_.Push(arena_.New<Unit>(*file, path, offset, features_, arena_));
  return units_.back();
}

Unit* Modules::LoadRoot(std::string_view path) {
  const bool is_inside = path.find('/') != std::string_view::npos && !path.starts_with('/') &&
                         !path.starts_with("./") && !path.starts_with("../") &&
                         path.find("/../") == std::string_view::npos;
  if (!is_inside) {
    diagnostics_.Error(kNowhere, "invalid-option",
                       "the root '{}' is in no package; its path must be like 'app/main.wesl'",
                       path);
    return nullptr;
  }
  const FileCache::File& file = cache_.Get(path);
  if (file.parsed == nullptr) {
    diagnostics_.Error(
        kNowhere, "unknown-module", "cannot read the root '{}': {}", path,
        std::string_view(file.error.empty() ? "there is no such file" : file.error.c_str()));
    return nullptr;
  }
  path = WithoutExtension(path);
  if (path.substr(path.find('/')) == kPackageFile) path.remove_suffix(kPackageFile.size());
  Unit* root = AddUnit(file.parsed, path);
  by_path_[{path}] = {root};
  if (root->file.parses) return root;
  root->ReportParsed({0, UINT32_MAX}, diagnostics_);
  return nullptr;
}

Unit* Modules::AddConstants(const std::shared_ptr<const ParsedFile>& file) {
  Unit* unit = AddUnit(file, kConstantsModule);
  if (file->parses) return constants_ = unit;
  unit->ReportParsed({0, UINT32_MAX}, diagnostics_);
  return nullptr;
}

// Turns a written path into one like `Unit::path`, which lasts until the next call. Empty after an
// error.
std::string_view Modules::Anchor(const Unit& user, List<Segment> module) {
  std::string_view start = user.package();
  size_t used = 1;
  if (module[0].text == "super") {
    start = user.path;
    for (used = 0; used < module.size() && module[used].text == "super"; ++used) {
      if (start.find('/') == std::string_view::npos) {
        Error(user.At(module[used].span), "path-leaves-package",
              "this 'super' leaves the package; another package is reached by its name");
        return {};
      }
      start = start.substr(0, start.rfind('/'));
    }
  } else if (module[0].text != "package") {
    start = module[0].text;
    if (start.size() <= kMostPathBytes) start = cache_.FindPackage(user.package(), start);
    if (start.empty() && module[0].text == kConstantsModule) start = kConstantsModule;
    if (start.empty()) {
      ReportMissingModule(user, module.first(1), {});
      return {};
    }
  }
  size_t bytes = start.size();
  for (const Segment& segment : module.subspan(used)) bytes += 1 + segment.text.size();
  if (bytes > kMostPathBytes || module.size() > kMostPathSegments) {
    Error(user.At(module.back().span), "link-limit",
          "this passes the limit of {} segments or {} bytes in a path", kMostPathSegments,
          kMostPathBytes);
    return {};
  }
  path_.Clear();
  path_.Append(start);
  for (const Segment& segment : module.subspan(used)) {
    path_.Push('/');
    path_.Append(segment.text);
  }
  return {path_.data(), path_.size()};
}

Modules::Loaded Modules::Load(std::string_view path, Span span) {
  if (const Loaded* known = by_path_.Find({path})) return *known;
  if (by_path_.size() == kMostModules) {
    diagnostics_.Error(span, "link-limit", "this passes the limit of {} modules in one link",
                       kMostModules);
    Arena::Abandon(Failure::kReported);
  }
  path = arena_.Concatenate({path});
  const std::string_view own = path.find('/') == std::string_view::npos ? kPackageFile : "";
  Loaded loaded = {};
  for (const std::string_view extension : kExtensions) {
    const FileCache::File& file = cache_.Get(arena_.Concatenate({path, own, extension}));
    if (file.parsed != nullptr) loaded.unit = AddUnit(file.parsed, path);
    loaded.error = file.error;
    if (loaded.unit != nullptr || !loaded.error.empty()) break;
  }
  return by_path_[{path}] = loaded;
}

Unit* Modules::FindModule(const Unit& user, List<Segment> module) {
  const std::string_view path = Anchor(user, module);
  if (path.empty()) return nullptr;
  const Span span = user.At(module.back().span);
  const Loaded loaded = Load(path, span);
  if (loaded.unit != nullptr && loaded.unit->file.parses) return loaded.unit;
  if (loaded.unit == nullptr && loaded.error.empty() && path == kConstantsModule &&
      constants_ != nullptr) {
    return constants_;
  }
  // What is wrong with a module is said once, however many names lead to it.
  if (is_quiet_ || std::exchange(by_path_[{path}].is_reported, true)) return nullptr;
  if (loaded.unit != nullptr) {
    loaded.unit->ReportParsed({0, UINT32_MAX}, diagnostics_);
  } else if (!loaded.error.empty()) {
    Error(span, "unreadable-module", "cannot use the module '{}': {}", WrittenPath{module},
          loaded.error);
  } else {
    ReportMissingModule(user, module, path);
  }
  return nullptr;
}

// Blames the first segment that leads nowhere. `path` is empty if the loader knows no such package.
void Modules::ReportMissingModule(const Unit& user, List<Segment> module, std::string_view path) {
  if (is_quiet_) return;
  if (module.size() == 1 && module[0].text == kConstantsModule) {
    Error(user.At(module[0].span), "unknown-module",
          "the module 'constants' comes from the host, which has given none; give --constant "
          "NAME=VALUE");
    return;
  }
  // Goes up from the file to the nearest folder that has anything in it.
  std::string_view folder = path;
  size_t blamed = module.size();
  const bool has_listings = !diagnostics_.full() && !cache_.List(user.package()).empty();
  do {
    folder = folder.substr(0, folder.rfind('/') + 1);
    folder.remove_suffix(folder.empty() ? 0 : 1);
    --blamed;
  } while (has_listings && blamed != 0 && !folder.empty() && cache_.List(folder).empty());
  const std::string_view name = module[blamed].text;
  const bool is_package = path.empty() || (has_listings && folder.empty() &&
                                           cache_.List(path.substr(0, path.find('/'))).empty());

  Speller speller(name);
  if (has_listings && name != "super" && name != "package" && (is_package || !folder.empty())) {
    for (const std::string& entry : cache_.List(folder)) {
      if (WithoutExtension(entry) != name) speller.Consider(WithoutExtension(entry));
    }
  }
  const Span span = user.At(module[blamed].span);
  const char* what = is_package ? "package" : "module";
  const WrittenPath written = {module.first(blamed + 1)};
  Report report = speller.best().empty()
                      ? Error(span, "unknown-module", "unknown {} '{}'", what, written)
                      : Error(span, "unknown-module", "unknown {} '{}'; did you mean '{}'?", what,
                              written, speller.best())
                            .Fix(span, speller.best());
  if (is_package) {
    report.Note(span,
                "a path in this package starts with 'package::' or 'super::'; another package "
                "comes from --package NAME=DIR or from wesl.toml");
  } else {
    const size_t slash = path.find('/');
    report.Note(span, "the package has no file '{}.wesl', nor one with '.wgsl'",
                slash != std::string_view::npos ? path.substr(slash + 1) : kPackageFile.substr(1));
  }
}

}  // namespace umber::link
