// SPDX-License-Identifier: Apache-2.0
//
// The plumbing of the Language Server Protocol: frames, errors, URIs and positions.
#ifndef SAMPLES_LSP_PROTOCOL_H_
#define SAMPLES_LSP_PROTOCOL_H_

#include <cstdint>
#include <istream>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace umber::lsp {

using Json = nlohmann::json;

enum class ErrorCode : int16_t {
  kParse = -32700,
  kInvalidRequest = -32600,
  kUnknownMethod = -32601,
  kInvalidParams = -32602,
  kNotInitialized = -32002,
};

// Any other exception makes a request fail with its own text.
struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode kind, const std::string& message)
      : std::runtime_error(message), code(kind) {}
  ErrorCode code;
};

// Nothing at the end of the input. After a ProtocolError, the next call finds the next message.
std::optional<Json> ReadMessage(std::istream& in);
void WriteMessage(std::ostream& out, Json message);

// Empty unless it is a `file:` URI.
std::string FileOfUri(std::string_view uri);
std::string UriOfFile(std::string_view file);

// What a column counts.
enum class Encoding : uint8_t { kUtf16, kUtf8 };

// Between offsets and positions. Lines end as the protocol says, which knows fewer breaks than
// WGSL.
class Lines {
 public:
  Lines(std::string_view text, Encoding encoding);

  // A position past the end of its line, or of the text, stands for that end.
  uint32_t OffsetOf(const Json& position) const;
  uint32_t LineOf(uint32_t offset) const;
  uint32_t ColumnOf(uint32_t offset) const { return Count(starts_[LineOf(offset)], offset); }
  uint32_t Count(uint32_t begin, uint32_t end) const;
  Json PositionOf(uint32_t offset) const {
    return {{"line", LineOf(offset)}, {"character", ColumnOf(offset)}};
  }
  Json RangeOf(uint32_t begin, uint32_t end) const {
    return {{"start", PositionOf(begin)}, {"end", PositionOf(end)}};
  }

 private:
  uint32_t UnitsOf(char byte) const;

  std::string_view text_;
  Encoding encoding_;
  std::vector<uint32_t> starts_ = {0};
};

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_PROTOCOL_H_
