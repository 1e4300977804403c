// SPDX-License-Identifier: Apache-2.0

#include "test/conformance/spirv_input.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "nlohmann/json.hpp"
#include "test/harness/round_trip/oracle.h"
#include "test/harness/vulkan/oracle.h"
#include "test/harness/wgsl/peers.h"
#include "umber/generate.h"
#include "umber/program.h"
#include "umber/spirv_tools.h"

namespace umber::test {
namespace {

// Empty if it is assembly that the linked SPIRV-Tools is too old for.
std::vector<uint32_t> WordsOfCase(const nlohmann::json& item) {
  if (item.contains("spvasm")) {
    const std::string version = item.at("version");
    return AssembleSpirv("; Version: " + version + "\n" + item["spvasm"].get<std::string>()).words;
  }
  std::string bytes;
  if (!absl::Base64Unescape(item.at("spirv").get<std::string>(), &bytes))
    throw std::runtime_error("bad base64");
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

// Sets `wgsl` if it passes.
Verdict ReadSpirvCase(const RawCase& raw, bool optimizes, std::string& wgsl) {
  const nlohmann::json item = nlohmann::json::parse(raw.text);
  const std::string expectation = item.at("expect");
  std::vector<uint32_t> words = WordsOfCase(item);
  if (words.empty()) return Verdict::Skipped("the linked SPIRV-Tools cannot assemble it");
  if (const Verdict verdict = optimizes ? OptimizeSpirv(words) : Verdict::Passed();
      !verdict.passed())
    return verdict;
  const Program program = Program::FromSpirv(words);
  if (!program.ok()) {
    for (const Diagnostic& diagnostic : program.diagnostics()) {
      if (diagnostic.severity != Severity::kError || expectation == "ok") continue;
      if (diagnostic.code == "unsupported-spirv") {
        return Verdict::Refused(diagnostic.message.substr(
            0, std::min(diagnostic.message.find(';'), diagnostic.message.rfind(" ("))));
      }
      if (diagnostic.code == "barrier-uniformity" || diagnostic.code == "binding-clash")
        return Verdict::Refused(diagnostic.code);
    }
    return Verdict::Failed(FormatDiagnostics(program.diagnostics()));
  }
  const Outputs all = GenerateAll(program, {.target = Target::kSpirv});
  if (!all.ok) return Verdict::Failed(FormatDiagnostics(all.diagnostics));
  for (const Output& output : all.outputs) {
    if (const Verdict verdict = ValidateSpirv(output.spirv); !verdict.passed()) return verdict;
  }
  wgsl = program.source();
  return Verdict::Passed();
}

}  // namespace

Tally RunSpirvCases(std::span<const RawCase> cases, bool optimizes) {
  Tally tally;
  std::vector<std::string> ids;
  std::vector<std::string> sources;
  for (const RawCase& raw : cases) {
    std::string wgsl;
    const Verdict verdict = ReadSpirvCase(raw, optimizes, wgsl);
    if (!verdict.passed()) {
      tally.Add(raw.id, verdict);
      continue;
    }
    ids.push_back(raw.id);
    sources.push_back(std::move(wgsl));
  }
  const std::vector<Verdict> verdicts = ValidateWithTint(sources);
  for (size_t i = 0; i < ids.size(); ++i) tally.Add(ids[i], verdicts[i]);
  return tally;
}

}  // namespace umber::test
