// SPDX-License-Identifier: Apache-2.0
//
// Lists, prints and hashes the fields of the option table.
#include <bit>

#include "src/base/out_of_memory.h"
#include "src/schema/json_printer.h"
#include "src/schema/option_table.h"
#include "umber/named_options.h"
#include "umber/version.h"

namespace umber {
namespace {

template <typename T>
constexpr bool kIsStructured = Described<T>;
template <typename T>
constexpr bool kIsStructured<std::vector<T>> = kIsStructured<T>;
template <typename T>
constexpr bool kIsStructured<std::optional<T>> = kIsStructured<T>;

std::vector<OptionInfo> DescribeOptions() {
  using enum OptionInfo::Kind;
  std::vector<OptionInfo> list;
  const Options options;
  VisitFields(options, [&]<typename T>(const Field& field, const T&, auto) {
    const OptionInfo::Kind kind = kIsStructured<T> ? kStructured : kText;
    list.push_back({field.name, std::same_as<T, bool> ? kSwitch : kind, field.help});
  });
  return list;
}

}  // namespace

std::vector<OptionInfo> ListOptions() { return GuardMemory(DescribeOptions); }

std::string OptionsToJson(const Options& options) {
  return GuardMemory([&] {
    JsonPrinter printer;
    printer.Print(options);
    return printer.Take();
  });
}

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
  if (json.empty()) return 0;
  // FNV-1a. Abseil's hashes change from run to run.
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : json) {
    hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  }
  return hash;
}

}  // namespace umber
