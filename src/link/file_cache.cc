// SPDX-License-Identifier: Apache-2.0

#include "src/link/file_cache.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace umber::link {

const FileCache::File& FileCache::Get(std::string_view path) {
  std::unique_lock all(mutex_);
  auto found = slots_.find(path);
  if (found == slots_.end()) found = slots_.try_emplace(std::string(path)).first;
  Slot& slot = found->second;
  all.unlock();

  const std::lock_guard one(slot.mutex);
  if (slot.is_known) return slot.file;
  all.lock();
  std::optional<ProjectFile> file = loader_.read ? loader_.read(path) : std::nullopt;
  all.unlock();
  if (file && file->error.empty()) {
    const SourceFile source = {file->name.empty() ? path : file->name, file->text};
    slot.file.parsed = std::make_shared<const ParsedFile>(source, options_);
  } else if (file) {
    slot.file.error = std::move(file->error);
  }
  slot.is_known = true;
  return slot.file;
}

const std::vector<std::string>& FileCache::List(std::string_view folder) {
  const std::lock_guard lock(mutex_);
  if (const auto known = folders_.find(folder); known != folders_.end()) return known->second;
  // The loader is asked first, so that nothing is kept if it runs out of memory.
  std::vector<std::string> names = loader_.list ? loader_.list(folder) : std::vector<std::string>();
  std::ranges::sort(names);
  return folders_.emplace(folder, std::move(names)).first->second;
}

std::string_view FileCache::FindPackage(std::string_view user, std::string_view name) {
  if (!loader_.find_package) return name;
  const std::lock_guard lock(mutex_);
  const std::string key = std::string(user).append("/").append(name);
  if (const auto known = packages_.find(key); known != packages_.end()) return known->second;
  return packages_.emplace(key, loader_.find_package(user, name)).first->second;
}

}  // namespace umber::link
