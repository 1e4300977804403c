// SPDX-License-Identifier: Apache-2.0
//
// Lists and prints the fields of the option table.
#include <optional>
#include <string>
#include <vector>

#include "src/base/out_of_memory.h"
#include "src/schema/json_printer.h"
#include "src/schema/option_table.h"
#include "umber/named_options.h"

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

}  // namespace umber
