// SPDX-License-Identifier: Apache-2.0
//
// Lists, prints and hashes the fields of the option table.
#include "src/api/option_table.h"
#include "src/base/json_writer.h"
#include "src/base/out_of_memory.h"
#include "umber/named_options.h"

namespace umber {
namespace {

class OptionPrinter {
 public:
  template <typename T>
  void Print(const T& field) {
    if constexpr (std::is_enum_v<T>) {
      static constexpr auto kNames = EnumeratorNames(T{});
      const auto index = static_cast<size_t>(field);
      index < kNames.size() ? json.Value(kNames[index]) : json.Value(index);
    } else if constexpr (requires { json.Value(field); }) {
      json.Value(field);
    } else {
      json.BeginObject();
      VisitFields(field, [this](std::string_view name, const auto& member, const char* = nullptr) {
        json.Key(name);
        this->Print(member);
      });
      json.EndObject();
    }
  }

  template <typename T>
  void Print(const std::optional<T>& field) {
    if (field) return Print(*field);
    json.Null();
  }

  template <typename T>
  void Print(const std::vector<T>& list) {
    json.BeginArray();
    for (const T& element : list) Print(element);
    json.EndArray();
  }

  void Print(const std::vector<OverrideValue>& overrides) {
    json.BeginObject();
    for (const auto& [key, value] : overrides) json.Member(key, value);
    json.EndObject();
  }

  void Print(const Version& version) {
    json.Value(std::to_string(version.major) + '.' + std::to_string(version.minor));
  }

  JsonWriter json;
};

template <typename T>
constexpr bool kIsStructured = requires(T& field) { VisitFields(field, 0); };
template <typename T>
constexpr bool kIsStructured<std::vector<T>> = kIsStructured<T>;
template <typename T>
constexpr bool kIsStructured<std::optional<T>> = kIsStructured<T>;

std::vector<OptionInfo> DescribeOptions() {
  using enum OptionInfo::Kind;
  std::vector<OptionInfo> list;
  const Options options;
  VisitFields(options, [&]<typename T>(const char* name, const T&, const char* help) {
    list.push_back({name,
                    std::same_as<T, bool> ? kSwitch
                    : kIsStructured<T>    ? kStructured
                                          : kText,
                    help});
  });
  return list;
}

}  // namespace

std::vector<OptionInfo> ListOptions() { return GuardMemory(DescribeOptions); }

std::string OptionsToJson(const Options& options) {
  return GuardMemory([&] {
    OptionPrinter printer;
    printer.Print(options);
    return printer.json.Take();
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
