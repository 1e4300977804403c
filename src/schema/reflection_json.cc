// SPDX-License-Identifier: Apache-2.0
//
// A Reflection as JSON, in the form of docs/reflection.schema.json.
#include <string>

#include "src/base/out_of_memory.h"
#include "src/schema/json_printer.h"
#include "src/schema/reflection_table.h"

namespace umber {
namespace {

constexpr int kReflectionJsonVersion = 1;

void PrintEntryPoints(std::span<const EntryPointInfo> entry_points,
                      std::span<const Output> generated, JsonPrinter& json) {
  json.BeginArray();
  for (size_t i = 0; i < entry_points.size(); ++i) {
    json.BeginObject();
    json.PrintFields(entry_points[i]);
    if (i < generated.size() && generated[i].ok) json.PrintField({"generated"}, generated[i]);
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace

std::string FormatReflectionJson(const Reflection& reflection, std::span<const Output> generated) {
  return GuardMemory([&] {
    JsonPrinter json;
    json.BeginObject().Member("version", kReflectionJsonVersion);
    VisitFields(reflection, [&]<typename T>(const Field& field, const T& value, auto) {
      if constexpr (std::same_as<T, std::vector<EntryPointInfo>>) {
        json.Key(field.name);
        PrintEntryPoints(value, generated, json);
      } else {
        json.PrintField(field, value);
      }
    });
    return json.EndObject().Take();
  });
}

}  // namespace umber
