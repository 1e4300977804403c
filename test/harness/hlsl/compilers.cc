// SPDX-License-Identifier: Apache-2.0
#include "test/harness/hlsl/compilers.h"

#include <unistd.h>

#include <cstring>
#include <optional>

#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {
namespace {

// tools/oracles/hlsl_server.cc describes the messages.
void AppendSize(std::string& message, size_t size) {
  const auto word = static_cast<uint32_t>(size);
  message.append(reinterpret_cast<const char*>(&word), sizeof word);
}

void AppendRequest(std::string& message, const HlslRequest& request) {
  constexpr std::string_view kDlls[] = {"fxc.dll", "dxc.dll", "dxc_spirv.dll"};
  std::vector<std::string_view> fields = {kDlls[static_cast<size_t>(request.compiler)],
                                          request.source, request.entry_point, request.profile};
  fields.insert(fields.end(), request.flags.begin(), request.flags.end());
  AppendSize(message, fields.size());
  for (std::string_view field : fields) {
    AppendSize(message, field.size());
    message += field;
  }
}

std::optional<uint32_t> TakeSize(std::string_view& message) {
  uint32_t size = 0;
  if (message.size() < sizeof size) return {};
  std::memcpy(&size, message.data(), sizeof size);
  message.remove_prefix(sizeof size);
  return size;
}

std::optional<HlslReply> TakeReply(std::string_view& message) {
  if (TakeSize(message) != 2u) return {};
  HlslReply reply;
  for (std::string* field : {&reply.messages, &reply.object}) {
    const std::optional<uint32_t> size = TakeSize(message);
    if (!size || *size > message.size()) return {};
    *field = message.substr(0, *size);
    message.remove_prefix(*size);
  }
  std::erase(reply.messages, '\0');
  return reply;
}

}  // namespace

bool HlslCompilersInstalled() { return access(CachePath("hlsl/.installed").c_str(), F_OK) == 0; }

std::vector<HlslReply> CompileHlsl(std::span<const HlslRequest> requests) {
  Command command;
  command.environment = {"WINEPREFIX=" + CachePath("hlsl/prefix"), "WINEDEBUG=-all",
                         "WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe,winemenubuilder.exe="};
  // Keeps Wine up for ten seconds after each batch, as booting it costs more than most batches. It
  // does nothing if Wine is up already.
  command.arguments = {"wineserver", "--persistent=10"};
  RunCommand(command);
  // A random heap lies on Windows' page of shared data once in thousands of starts, and Wine then
  // exits with status 1.
  command.arguments = {"setarch", "--addr-no-randomize", "wine", CachePath("hlsl/hlsl_server.exe"),
                       "30"};

  std::vector<HlslReply> replies;
  while (replies.size() < requests.size()) {
    const size_t first = replies.size();
    command.input.clear();
    for (const HlslRequest& request : requests.subspan(first)) {
      AppendRequest(command.input, request);
    }
    const Exit exit = RunCommand(command);
    std::string_view rest = exit.out;
    while (std::optional<HlslReply> reply = TakeReply(rest)) replies.push_back(std::move(*reply));
    // A request is blamed only when it had a fresh process, and all the time, to itself.
    if (replies.size() == first) {
      replies.push_back(
          {"the compiler died with status " + std::to_string(exit.status) + ": " + exit.err, ""});
    }
  }
  return replies;
}

}  // namespace umber::test
