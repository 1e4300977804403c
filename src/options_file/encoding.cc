// SPDX-License-Identifier: Apache-2.0

#include "src/options_file/encoding.h"

#include "src/base/utf8.h"

namespace umber {

std::optional<std::string> FindWrongEncoding(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    return "the file has NUL bytes, as UTF-16 does; save it as UTF-8";
  }
  while (!text.empty()) {
    const Utf8Character character = DecodeUtf8(text);
    if (!character.valid) {
      return "the file is not valid UTF-8; if it is Latin-1 or Windows-1252, save it as UTF-8";
    }
    text.remove_prefix(character.size);
  }
  return std::nullopt;
}

}  // namespace umber
