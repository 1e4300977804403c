// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/protocol.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <string_view>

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

}  // namespace umber::lsp
