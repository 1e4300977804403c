// SPDX-License-Identifier: Apache-2.0
#include "src/base/json_writer.h"

#include <cmath>
#include <iterator>

#include "src/base/float_text.h"
#include "src/base/utf8.h"

namespace umber {

JsonWriter& JsonWriter::Key(std::string_view key) {
  Value(key);
  text_ += ": ";
  after_ = After::kKey;
  return *this;
}

JsonWriter& JsonWriter::Value(std::string_view value) {
  Literal("\"");
  while (!value.empty()) {
    const Utf8Character character = DecodeUtf8(value);
    const char32_t c = character.code_point;
    if (c == '\n') {
      text_ += "\\n";
    } else if (!character.valid || IsControlCharacter(c)) {
      text_ += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) text_ += "0123456789abcdef"[(c >> shift) & 15];
    } else {
      if (c == '"' || c == '\\') text_ += '\\';
      text_ += value.substr(0, character.size);
    }
    value.remove_prefix(character.size);
  }
  text_ += '"';
  return *this;
}

JsonWriter& JsonWriter::Value(double value) {
  if (std::isnan(value)) return Value("nan");
  if (std::isinf(value)) return Value(value < 0 ? "-inf" : "inf");
  // Many readers take "-0" for an integer, and lose the sign.
  if (value == 0 && std::signbit(value)) return Literal("-0.0");
  FloatText digits;
  return Literal(SpellShortest(value, digits));
}

JsonWriter& JsonWriter::Literal(std::string_view json) {
  if (after_ == After::kValue) text_ += ',';
  if (after_ != After::kKey) NewLine();
  text_ += json;
  after_ = After::kValue;
  return *this;
}

JsonWriter& JsonWriter::Begin(char bracket) {
  Literal({&bracket, 1});
  ++depth_;
  after_ = After::kBracket;
  return *this;
}

JsonWriter& JsonWriter::End(char bracket) {
  --depth_;
  if (after_ == After::kValue) NewLine();
  text_ += bracket;
  after_ = After::kValue;
  return *this;
}

void JsonWriter::NewLine() {
  text_ += '\n';
  text_.append(2 * depth_, ' ');
}

}  // namespace umber
