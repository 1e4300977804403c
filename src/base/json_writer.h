// SPDX-License-Identifier: Apache-2.0
//
// Writes JSON front to back. The text is valid whatever bytes the strings hold.
//
//   json.BeginObject().Member("size", 4).Key("names").BeginArray().Value("a").EndArray();
//   std::string text = json.EndObject().Take();
#ifndef UMBER_SRC_BASE_JSON_WRITER_H_
#define UMBER_SRC_BASE_JSON_WRITER_H_

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace umber {

class JsonWriter {
 public:
  JsonWriter& BeginObject() { return Begin('{'); }
  JsonWriter& EndObject() { return End('}'); }
  JsonWriter& BeginArray() { return Begin('['); }
  JsonWriter& EndArray() { return End(']'); }

  JsonWriter& Key(std::string_view key);

  // Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& Value(std::string_view value);
  // JSON has no infinity or NaN: they become the strings "inf", "-inf" and "nan".
  JsonWriter& Value(double value);
  template <std::integral T>
  JsonWriter& Value(T value) {
    if constexpr (std::same_as<T, bool>) {
      return Literal(value ? "true" : "false");
    } else {
      return Literal(std::to_string(value));
    }
  }
  JsonWriter& Null() { return Literal("null"); }
  // A value that is JSON already.
  JsonWriter& Literal(std::string_view json);

  template <typename T>
  JsonWriter& Member(std::string_view key, const T& value) {
    return Key(key).Value(value);
  }

  // The text, indented, with a last newline.
  std::string Take() { return std::move(text_ += '\n'); }

 private:
  enum class After { kKey, kBracket, kValue };

  JsonWriter& Begin(char bracket);
  JsonWriter& End(char bracket);
  void NewLine();

  std::string text_;
  size_t depth_ = 0;
  After after_ = After::kKey;
};

}  // namespace umber

#endif  // UMBER_SRC_BASE_JSON_WRITER_H_
