// SPDX-License-Identifier: Apache-2.0
//
// JSON as a tree. It is not a `nlohmann::json`, which reports faults by throwing, and whose
// destructor allocates.
#ifndef UMBER_SRC_OPTIONS_FILE_JSON_TREE_H_
#define UMBER_SRC_OPTIONS_FILE_JSON_TREE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace umber {

struct JsonValue {
  enum class Kind : uint8_t {
    kNull,
    kBoolean,
    kWholeNumber,
    kOtherNumber,
    kString,
    kArray,
    kObject
  };

  // The last member with that key, or a null value.
  const JsonValue& operator[](std::string_view name) const;

  // Such as "entries[2].buffer". Empty unless `target` lies within this value.
  std::string PathTo(const JsonValue& target) const;

  Kind kind = Kind::kNull;
  uint64_t number = 0;  // Of a whole number that is not negative, or of a boolean.
  std::string text = {};
  std::string key = {};  // Of a member.
  std::vector<JsonValue> children = {};
};

// After a fault, which it puts in `error`, it gives a null value.
JsonValue ReadJsonTree(std::string_view json, std::string& error);

}  // namespace umber

#endif  // UMBER_SRC_OPTIONS_FILE_JSON_TREE_H_
