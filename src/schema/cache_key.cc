// SPDX-License-Identifier: Apache-2.0
//
// What a cache of compiled shaders goes by. Both come from the options' JSON, so no field is
// missed.
#include <bit>
#include <cstdint>
#include <string>

#include "src/base/out_of_memory.h"
#include "src/base/stable_hash.h"
#include "umber/named_options.h"
#include "umber/version.h"

namespace umber {

std::string CacheKey(std::span<const SourceFile> files, const ParseOptions& parse_options,
                     const Options& options) {
  return GuardMemory([&] {
    const std::string json = OptionsToJson(options);
    std::string key;
    if (json.empty()) return key;
    // With its length before each part, no two lists of parts give the same bytes.
    const auto add = [&](std::string_view part) {
      key.append(std::to_string(part.size())).append(":").append(part);
    };
    add(LibraryVersion());
    add(std::to_string(std::bit_cast<uint64_t>(parse_options.allowed_extensions)));
    add(std::to_string(static_cast<int>(parse_options.dialect)));
    add(std::to_string(parse_options.memory_budget));
    add(json);
    for (const SourceFile& file : files) {
      add(file.name);
      add(file.text);
    }
    return key;
  });
}

uint64_t HashOptions(const Options& options) {
  const std::string json = OptionsToJson(options);
  return json.empty() ? 0 : StableHash(json);
}

}  // namespace umber
