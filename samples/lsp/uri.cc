// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/uri.h"

#include <cctype>
#include <charconv>
#include <cstdint>

namespace umber::lsp {

std::string FileOfUri(std::string_view uri) {
  constexpr std::string_view kScheme = "file://";
  if (!uri.starts_with(kScheme)) return {};
  std::string file;
  for (size_t i = uri.find('/', kScheme.size()); i < uri.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    file += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
#ifdef _WIN32
  // The path starts with a drive, as in file:///c:/a, or with a host, as in file://host/share/a.
  if (file.size() > 2 && file[2] == ':') return file.substr(1);
  const std::string_view rest = uri.substr(kScheme.size());
  const std::string_view host = rest.substr(0, rest.find('/'));
  if (!host.empty()) return "//" + std::string(host) + file;
#endif
  return file;
}

std::string UriOfFile(std::string_view file) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string uri = "file://";
#ifdef _WIN32
  if (file.size() > 1 && file[1] == ':') uri += '/';
  if (file.starts_with("//")) file.remove_prefix(2);
#endif
  for (const char c : file) {
    const auto byte = static_cast<uint8_t>(c);
    if (std::isalnum(byte) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos) {
      uri += c;
    } else {
      uri += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return uri;
}

}  // namespace umber::lsp
