// SPDX-License-Identifier: Apache-2.0
#include "test/differential/dawn.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "absl/strings/escaping.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {
namespace {

nlohmann::json AskDawn(const std::string& program, const nlohmann::json& questions) {
  const TempDir folder;
  const std::string file = folder.File("answers.json");
  const Exit exit =
      RunCommand({.arguments = {CachePath(program), file}, .input = questions.dump()});
  if (exit.status == Exit::kNotFound) throw std::runtime_error("needs tools/oracles/tint");
  if (!exit.ok()) throw std::runtime_error("Dawn did not answer: " + exit.err);
  return nlohmann::json::parse(ReadFile(file).value());
}

}  // namespace

std::vector<std::string> TintErrors(std::span<const std::string> sources) {
  return AskDawn("tint/check", std::vector(sources.begin(), sources.end()));
}

std::vector<Readback> RunOnDawn(std::span<const GeneratedProgram> programs) {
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
  for (const nlohmann::json& answer : AskDawn("tint/run", jobs)) {
    Readback& readback = readbacks.emplace_back();
    if (answer.is_string()) {
      readback.verdict = Verdict::Failed(answer);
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
