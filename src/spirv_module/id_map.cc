// SPDX-License-Identifier: Apache-2.0
#include "src/spirv_module/id_map.h"

#include <unordered_map>

#include "absl/hash/hash.h"

namespace umber::spirv_module {

// Abseil's hash scatters hostile ids. Its table cannot be destroyed after a failed allocation.
struct IdMap::Table : std::unordered_map<uint64_t, uint32_t, absl::Hash<uint64_t>> {};

IdMap::IdMap() : table_(std::make_unique<Table>()) {}
IdMap::~IdMap() = default;

bool IdMap::Add(uint64_t key, uint32_t value) { return table_->try_emplace(key, value).second; }

std::optional<uint32_t> IdMap::Find(uint64_t key) const {
  const auto entry = table_->find(key);
  if (entry == table_->end()) return std::nullopt;
  return entry->second;
}

}  // namespace umber::spirv_module
