// SPDX-License-Identifier: Apache-2.0
//
// Holds the descriptions of the public structs and enums to the headers, and the schema to them.
#include <gtest/gtest.h>

#include <cctype>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <utility>

#include "src/schema/enumerator_names.h"
#include "src/schema/option_table.h"
#include "src/schema/reflection_table.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber {
namespace {

using Json = nlohmann::json;

// Converts to any field, to count the fields of an aggregate.
struct AnyField {
  template <typename T>
  operator T&() const {
    std::abort();
  }
};

template <typename T, typename... Fields>
constexpr size_t CountFields() {
  if constexpr (requires { T{Fields()..., AnyField()}; }) {
    return CountFields<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

// The compiler's name for an enumerator, in lower case. Empty if no enumerator has the value.
template <auto kValue>
std::string SpellingOf() {
  std::string_view text = __PRETTY_FUNCTION__;
  text = text.substr(text.find("kValue = "));
  text = text.substr(0, text.find_first_of(";]"));
  if (text.find('(') != std::string_view::npos) return "";
  std::string spelling(text.substr(text.rfind("::k") + 3));
  for (char& c : spelling) c = static_cast<char>(std::tolower(c));
  return spelling;
}

template <typename Enum, size_t... kValues>
void ExpectEnumeratorsNamed(std::index_sequence<kValues...>) {
  const std::string spellings[] = {SpellingOf<static_cast<Enum>(kValues)>()...};
  for (size_t i = 0; i < kEnumeratorNames<Enum>.size(); ++i) {
    std::string name(kEnumeratorNames<Enum>[i]);
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    EXPECT_EQ(name.empty() ? "none" : name, spellings[i]);
  }
  EXPECT_EQ(spellings[kEnumeratorNames<Enum>.size()], "") << "it has no name";
}

// Checks `T` and all that it holds.
template <typename T>
void ExpectFullyDescribed() {
  if constexpr (std::is_enum_v<T>) {
    ExpectEnumeratorsNamed<T>(std::make_index_sequence<kEnumeratorNames<T>.size() + 1>());
  } else if constexpr (Described<T>) {
    std::set<std::string_view> names;
    const T value = {};
    VisitFields(value, [&]<typename Member>(const Field& field, const Member&, auto) {
      names.insert(field.name);
      ExpectFullyDescribed<Member>();
    });
    EXPECT_EQ(names.size(), CountFields<T>()) << "the struct with " << *names.begin();
  } else if constexpr (requires { typename T::value_type; }) {
    ExpectFullyDescribed<typename T::value_type>();
  }
}

TEST(Fields, EveryFieldAndEnumeratorIsDescribed) {
  ExpectFullyDescribed<Options>();
  ExpectFullyDescribed<Output>();
  ExpectFullyDescribed<Reflection>();
}

template <typename T>
Json SchemaOf();

template <typename T>
void AddToSchema(const Field& field, Json& schema) {
  if (field.in_json == InJson::kNever) return;
  if (field.in_json == InJson::kInlined)
    return schema["properties"].update(SchemaOf<T>()["properties"]);
  schema["properties"][std::string(field.name)] = SchemaOf<T>();
  if (field.in_json == InJson::kAlways) schema["required"].push_back(field.name);
}

template <typename T>
Json SchemaOf() {
  Json schema;
  if constexpr (std::is_enum_v<T>) {
    for (const std::string_view name : kEnumeratorNames<T>) {
      if (!name.empty()) schema["enum"].push_back(name);
    }
  } else if constexpr (std::same_as<T, double>) {
    schema = R"({"anyOf": [{"type": "number"}, {"enum": ["inf", "-inf", "nan"]}]})"_json;
  } else if constexpr (std::is_integral_v<T>) {
    schema["type"] = std::same_as<T, bool> ? "boolean" : "integer";
  } else if constexpr (std::same_as<T, std::string>) {
    schema["type"] = "string";
  } else if constexpr (Described<T>) {
    schema["type"] = "object";
    const T value = {};
    VisitFields(value, [&]<typename Member>(const Field& field, const Member&, auto) {
      AddToSchema<Member>(field, schema);
    });
  } else if constexpr (Optional<T>) {
    schema = SchemaOf<typename T::value_type>();
  } else if constexpr (requires { typename T::value_type; }) {
    schema = {{"type", "array"}, {"items", SchemaOf<typename T::value_type>()}};
  }
  return schema;
}

// With references followed, and without what is there for people.
Json Expand(const Json& schema, const Json& root) {
  if (!schema.is_object()) return schema;
  if (schema.contains("$ref")) {
    return Expand(root.at(Json::json_pointer(schema["$ref"].get<std::string>().substr(1))), root);
  }
  Json expanded;
  for (const auto& [key, value] : schema.items()) {
    if (key[0] != '$' && key != "title" && key != "description")
      expanded[key] = Expand(value, root);
  }
  return expanded;
}

TEST(Fields, TheSchemaSaysWhatTheDescriptionDoes) {
  Json expected = SchemaOf<Reflection>();
  expected["properties"]["version"] = {{"const", 1}};
  expected["required"].insert(expected["required"].begin(), "version");
  expected["properties"]["entry_points"]["items"]["properties"]["generated"] = SchemaOf<Output>();

  const Json schema =
      Json::parse(test::ReadFile(test::ProjectPath("docs/reflection.schema.json")).value());
  EXPECT_EQ(Json::diff(Expand(schema, schema), expected).dump(), "[]");
}

}  // namespace
}  // namespace umber
