// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/protocol.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace umber::lsp {
namespace {

constexpr size_t kMostMessageBytes = size_t{256} << 20;
constexpr int kMostJsonDepth = 64;

}  // namespace

std::optional<Json> ReadMessage(std::istream& in) {
  constexpr std::string_view kField = "content-length:";
  std::optional<size_t> length;
  bool has_header = false;
  for (std::string line; std::getline(in, line);) {
    if (!line.empty() && line != "\r") {
      has_header = true;
      std::ranges::transform(line, line.begin(), [](unsigned char c) { return std::tolower(c); });
      // The remains of a message with a wrong length may come before it on the line.
      const size_t field = line.rfind(kField);
      if (field == std::string::npos) continue;
      const size_t digits =
          std::min(line.find_first_not_of(' ', field + kField.size()), line.size());
      size_t number = 0;
      if (std::from_chars(line.data() + digits, line.data() + line.size(), number).ec ==
          std::errc())
        length = number;
    } else if (has_header) {
      break;
    }
  }
  if (!in) return std::nullopt;
  if (!length || *length > kMostMessageBytes) {
    throw ProtocolError(ErrorCode::kParse, "a message needs a Content-Length of at most 256 MiB");
  }
  std::string body(*length, '\0');
  if (!in.read(body.data(), static_cast<std::streamsize>(body.size()))) return std::nullopt;
  // Copying a value recurses, so what lies too deep is dropped.
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth < kMostJsonDepth;
  };
  Json message = Json::parse(body, is_shallow, /*allow_exceptions=*/false);
  if (message.is_discarded()) throw ProtocolError(ErrorCode::kParse, "the message is not JSON");
  return message;
}

void WriteMessage(std::ostream& out, Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  out << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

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

Lines::Lines(std::string_view text, Encoding encoding) : text_(text), encoding_(encoding) {
  // ASCII is the same in both, and bytes need no counting.
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; }))
    encoding_ = Encoding::kUtf8;
  for (uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n"))
      starts_.push_back(i + 1);
  }
}

// The first byte of a code point counts for all of it.
uint32_t Lines::UnitsOf(char byte) const {
  if (encoding_ == Encoding::kUtf8) return 1;
  const auto bits = static_cast<uint8_t>(byte);
  return (bits & 0xC0) == 0x80 ? 0 : bits >= 0xF0 ? 2 : 1;
}

uint32_t Lines::Count(uint32_t begin, uint32_t end) const {
  if (encoding_ == Encoding::kUtf8) return end - begin;
  uint32_t units = 0;
  for (uint32_t i = begin; i < end && i < text_.size(); ++i) units += UnitsOf(text_[i]);
  return units;
}

uint32_t Lines::LineOf(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
}

uint32_t Lines::OffsetOf(const Json& position) const {
  const auto line = position.at("line").get<uint64_t>();
  const auto column = position.at("character").get<uint64_t>();
  if (line >= starts_.size()) return static_cast<uint32_t>(text_.size());
  uint32_t offset = starts_[line];
  for (uint64_t units = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r';
       ++offset) {
    if (units >= column && (text_[offset] & 0xC0) != 0x80) break;
    units += UnitsOf(text_[offset]);
  }
  return offset;
}

}  // namespace umber::lsp
