// SPDX-License-Identifier: Apache-2.0
//
// The plumbing of the Language Server Protocol: messages and their errors.
#ifndef SAMPLES_LSP_PROTOCOL_H_
#define SAMPLES_LSP_PROTOCOL_H_

#include <cstdint>
#include <istream>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>

namespace umber::lsp {

using Json = nlohmann::json;

enum class ErrorCode : int32_t {
  kParse = -32700,
  kInvalidRequest = -32600,
  kUnknownMethod = -32601,
  kInvalidParams = -32602,
  kNotInitialized = -32002,
  kRequestFailed = -32803,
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

}  // namespace umber::lsp

#endif  // SAMPLES_LSP_PROTOCOL_H_
