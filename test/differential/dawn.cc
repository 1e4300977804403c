// SPDX-License-Identifier: Apache-2.0
#include "test/differential/dawn.h"

#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "test/harness/wgsl/peers.h"

namespace umber::test {

std::vector<Readback> RunOnDawn(std::span<const GeneratedProgram> programs) {
  if (!programs[0].scene.textures.empty()) {
    return {programs.size(), Readback{Verdict::Skipped("Dawn is given buffers alone")}};
  }
  nlohmann::json jobs;
  for (const GeneratedProgram& program : programs) {
    nlohmann::json buffers;
    for (const Buffer& buffer : program.scene.buffers) {
      const std::string data(buffer.data.begin(), buffer.data.end());
      buffers.push_back({{"hex", absl::BytesToHexString(data)},
                         {"offset", buffer.offset},
                         {"size", buffer.BoundSize()}});
    }
    jobs.push_back({{"code", program.source}, {"buffers", buffers}});
  }
  std::vector<Readback> readbacks;
  for (const nlohmann::json& answer : AskPeer("tint/run", jobs)) {
    Readback& readback = readbacks.emplace_back();
    if (!answer.is_array()) {
      readback.verdict =
          Verdict::Failed(answer.is_null() ? "Dawn crashes" : answer.get<std::string>());
      continue;
    }
    for (const nlohmann::json& hex : answer) {
      const std::string data = absl::HexStringToBytes(hex.get<std::string>());
      readback.buffers.emplace_back(data.begin(), data.end());
    }
  }
  return readbacks;
}

}  // namespace umber::test
