// SPDX-License-Identifier: Apache-2.0
//
// The oracles of the WGSL writer.
#include "test/harness/wgsl_oracle.h"

#include <string>
#include <utility>
#include <vector>

#include "nlohmann/json.hpp"
#include "test/harness/spirv_oracle.h"
#include "test/harness/system.h"
#include "test/support/paths.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber::test {
namespace {

// Compiles the printed text of `shader` to SPIR-V, in place.
Verdict Recompile(Shader& shader) {
  const Program program = Program::Parse(shader.output.text);
  if (!program.ok()) {
    for (const Diagnostic& diagnostic : program.diagnostics()) {
      if (diagnostic.severity == Severity::kError)
        return Verdict::Failed("invalid WGSL: " + diagnostic.message);
    }
  }
  // The writer has applied these.
  shader.options.overrides.clear();
  shader.options.bindings.clear();
  shader.options.entry_point = shader.output.entry_point;
  if (Generate(program, shader.options).text != shader.output.text) {
    return Verdict::Failed("printing the output again changes it");
  }
  shader.options.target = Target::kSpirv;
  shader.output = Generate(program, shader.options);
  return shader.output.ok ? Verdict::Passed()
                          : Verdict::Failed("no SPIR-V from the output: " +
                                            shader.output.diagnostics.front().message);
}

class WgslOracle : public Oracle {
 public:
  explicit WgslOracle(bool minify) : minify_(minify) {}

  void Configure(Options& options) const override {
    options.target = Target::kWgsl;
    options.minify = minify_;
  }
  // The scenes are about lowering and its options, which this target has none of.
  bool runs_scenes() const override { return false; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    std::vector<Verdict> verdicts;
    for (Shader shader : shaders) {
      const Verdict verdict = Recompile(shader);
      verdicts.push_back(verdict.passed() ? ValidateSpirv(shader.output.spirv) : verdict);
    }
    return verdicts;
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    std::vector<Readback> readbacks;
    for (const Job& job : jobs) readbacks.push_back(RunOne(job));
    return readbacks;
  }

 private:
  Readback RunOne(Job job) {
    for (Shader& shader : job.shaders) {
      Readback failed;
      failed.verdict = Recompile(shader);
      if (!failed.verdict.passed()) return failed;
    }
    return std::move(spirv_->Run({&job, 1}).front());
  }

  bool minify_;
  std::unique_ptr<Oracle> spirv_ = MakeSpirvOracle();
};

class TintOracle : public WgslOracle {
 public:
  TintOracle() : WgslOracle(true) {}

  size_t batch_size() const override { return 256; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    nlohmann::json sources = nlohmann::json::array();
    for (const Shader& shader : shaders) sources.push_back(shader.output.text);
    const TempDir folder;
    const std::string answer_file = folder.File("answers.json");
    Command command;
    command.arguments = {CachePath("tint/check"), answer_file};
    command.input = sources.dump();
    const Exit exit = RunCommand(command);
    if (exit.status == Exit::kNotFound)
      return {shaders.size(), Verdict::Skipped("needs tools/oracles/tint")};
    const nlohmann::json answers =
        nlohmann::json::parse(ReadFile(answer_file).value_or(""), nullptr, false);
    if (!exit.ok() || !answers.is_array() || answers.size() != shaders.size()) {
      return {shaders.size(), Verdict::Failed("Tint did not answer: " + exit.err)};
    }
    std::vector<Verdict> verdicts;
    for (const nlohmann::json& answer : answers) {
      const std::string error = answer.get<std::string>();
      if (error.empty()) {
        verdicts.push_back(Verdict::Passed());
      } else if (error.find("not allowed in the current environment") != std::string::npos) {
        verdicts.push_back(
            Verdict::Skipped("Dawn's null device lacks an extension that the shader enables"));
      } else {
        verdicts.push_back(Verdict::Failed("Tint refuses it: " + error));
      }
    }
    return verdicts;
  }
};

}  // namespace

std::unique_ptr<Oracle> MakeWgslOracle() { return std::make_unique<WgslOracle>(false); }
std::unique_ptr<Oracle> MakeMinifiedWgslOracle() { return std::make_unique<WgslOracle>(true); }
std::unique_ptr<Oracle> MakeTintOracle() { return std::make_unique<TintOracle>(); }

}  // namespace umber::test
