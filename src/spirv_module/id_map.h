// SPDX-License-Identifier: Apache-2.0
//
// A table by id. A hostile module picks its ids and its bound, so an array will not do.
#ifndef UMBER_SRC_SPIRV_MODULE_ID_MAP_H_
#define UMBER_SRC_SPIRV_MODULE_ID_MAP_H_

#include <cstdint>
#include <memory>
#include <optional>

namespace umber::spirv_module {

// A key is an id, or two words. Values are words or indices, which keeps to one instantiation.
class IdMap {
 public:
  IdMap();
  ~IdMap();

  static uint64_t Key(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }

  // False, and no change, if the key is there already.
  bool Add(uint64_t key, uint32_t value = 0);
  std::optional<uint32_t> Find(uint64_t key) const;
  bool Has(uint64_t key) const { return Find(key).has_value(); }

 private:
  struct Table;
  std::unique_ptr<Table> table_;
};

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_ID_MAP_H_
