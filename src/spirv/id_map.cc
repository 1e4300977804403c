// SPDX-License-Identifier: Apache-2.0
#include "src/spirv/id_map.h"

#include "absl/container/flat_hash_map.h"

namespace umber::spirv {

struct IdMap::Table : absl::flat_hash_map<uint64_t, uint32_t> {};

IdMap::IdMap() : table_(std::make_unique<Table>()) {}
IdMap::~IdMap() = default;

bool IdMap::Add(uint64_t key, uint32_t value) { return table_->try_emplace(key, value).second; }

std::optional<uint32_t> IdMap::Find(uint64_t key) const {
  const auto entry = table_->find(key);
  if (entry == table_->end()) return std::nullopt;
  return entry->second;
}

}  // namespace umber::spirv
