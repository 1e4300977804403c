// SPDX-License-Identifier: Apache-2.0
//
// Writes any struct that has a description (fields.h) as JSON.
#ifndef UMBER_SRC_SCHEMA_JSON_PRINTER_H_
#define UMBER_SRC_SCHEMA_JSON_PRINTER_H_

#include <optional>
#include <string>
#include <vector>

#include "src/base/json_writer.h"
#include "src/schema/device_text.h"
#include "src/schema/enumerator_names.h"
#include "src/schema/fields.h"

namespace umber {

class JsonPrinter : public JsonWriter {
 public:
  template <typename T>
  void Print(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      const auto index = static_cast<size_t>(value);
      index < kEnumeratorNames<T>.size() ? Value(kEnumeratorNames<T>[index]) : Value(index);
    } else if constexpr (Described<T>) {
      BeginObject();
      PrintFields(value);
      EndObject();
    } else if constexpr (requires { this->Value(value); }) {
      Value(value);
    } else {
      BeginArray();
      for (const typename T::value_type& element : value) Print(element);
      EndArray();
    }
  }

  template <typename T>
  void Print(const std::optional<T>& value) {
    if (value) return Print(*value);
    Null();
  }

  void Print(const std::vector<OverrideValue>& overrides) {
    BeginObject();
    for (const auto& [key, value] : overrides) Member(key, value);
    EndObject();
  }

  void Print(const Version& version) {
    Value(std::to_string(version.major) + '.' + std::to_string(version.minor));
  }

  void Print(const Device& device) { Value(DeviceToText(device)); }

  void PrintFields(const auto& object) {
    VisitFields(object, [this](const Field& field, const auto& value, auto) {
      this->PrintField(field, value);
    });
  }

  template <typename T>
  void PrintField(const Field& field, const T& value) {
    if (field.in_json == InJson::kNever || field.in_json == InJson::kNotThisTime) return;
    if constexpr (!std::is_class_v<T> || requires { value.empty(); } || requires { *value; }) {
      if (field.in_json == InJson::kIfSet && !IsSet(value)) return;
    }
    if constexpr (requires { VisitFields(*value, 0); }) {
      if (field.in_json == InJson::kInlined) return value ? PrintFields(*value) : void();
    }
    Key(field.name);
    Print(value);
  }

  // Diagnostics have a JSON form of their own, and no description asks for them here.
  void PrintField(const Field&, const std::vector<Diagnostic>&) {}

 private:
  static bool IsSet(const auto& value) {
    if constexpr (requires { value.empty(); }) {
      return !value.empty();
    } else {
      return static_cast<bool>(value);
    }
  }
};

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_JSON_PRINTER_H_
