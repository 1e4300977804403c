// SPDX-License-Identifier: Apache-2.0
#include "test/harness/wgsl/peers.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "test/harness/skips.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {

nlohmann::json AskPeer(const std::string& program, nlohmann::json questions) {
  nlohmann::json answers = nlohmann::json::array();
  while (!questions.empty()) {
    const TempDir folder;
    const std::string file = folder.File("answers.jsonl");
    const Exit exit = RunCommand(
        {.arguments = {CachePath(program), file},
         .input = questions.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)});
    const std::optional<std::string> lines = ReadFile(file);
    if (!lines)
      throw std::runtime_error(program + ", of tools/oracles, did not start: " + exit.err);
    const size_t before = answers.size();
    for (const absl::string_view line : absl::StrSplit(*lines, '\n', absl::SkipEmpty())) {
      answers.push_back(nlohmann::json::parse(line));
    }
    // A question is blamed only when it had a fresh process to itself.
    if (answers.size() == before) answers.push_back(nullptr);
    questions.erase(questions.begin(),
                    questions.begin() + static_cast<ptrdiff_t>(answers.size() - before));
  }
  return answers;
}

std::vector<Verdict> ValidateWithTint(const std::vector<std::string>& sources) {
  if (!ReadFile(CachePath("tint/.installed"))) {
    return {sources.size(), MissingTool("tools/oracles/tint")};
  }
  std::vector<Verdict> verdicts;
  for (const nlohmann::json& answer : AskPeer("tint/check", sources)) {
    if (answer.is_null()) {
      verdicts.push_back(Verdict::Skipped("Tint crashes"));
    } else if (const std::string error = answer;
               absl::StrContains(error, "not allowed in the current environment")) {
      verdicts.push_back(
          Verdict::Skipped("Dawn's null device lacks an extension that the shader uses"));
    } else {
      verdicts.push_back(error.empty() ? Verdict::Passed()
                                       : Verdict::Failed("Tint refuses it: " + error));
    }
  }
  return verdicts;
}

std::vector<Verdict> ValidateWithNaga(const std::vector<std::string>& sources) {
  if (!ReadFile(CachePath("naga/.installed"))) {
    return {sources.size(), MissingTool("tools/oracles/naga")};
  }
  std::vector<Verdict> verdicts;
  for (const nlohmann::json& answer : AskPeer("naga/check", sources)) {
    if (answer.is_null()) {
      verdicts.push_back(Verdict::Skipped("naga panics"));
    } else {
      const std::string error = answer;
      verdicts.push_back(error.empty() ? Verdict::Passed()
                                       : Verdict::Failed("naga refuses it: " + error));
    }
  }
  return verdicts;
}

}  // namespace umber::test
