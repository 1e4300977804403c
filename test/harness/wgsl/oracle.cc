// SPDX-License-Identifier: Apache-2.0
#include "test/harness/wgsl/oracle.h"

#include <string>
#include <utility>
#include <vector>

#include "test/harness/vulkan/oracle.h"
#include "test/harness/wgsl/peers.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber::test {
namespace {

// Compiles the printed text of `shader` to SPIR-V, in place.
Verdict Recompile(Shader& shader) {
  const Program program = Program::Parse(
      shader.output.text, {.allowed_extensions = ExtensionSet::All(), .dialect = shader.dialect});
  if (!program.ok()) {
    return Verdict::Failed("invalid WGSL: " +
                           FormatDiagnostics(program.diagnostics(), "output", shader.output.text));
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
      if (const Verdict verdict = Recompile(shader); !verdict.passed()) return {verdict};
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
    std::vector<std::string> sources;
    for (const Shader& shader : shaders) sources.push_back(shader.output.text);
    std::vector<Verdict> verdicts = ValidateWithTint(sources);
    for (size_t i = 0; i < shaders.size(); ++i) {
      if (shaders[i].dialect == Dialect::kWgpu)
        verdicts[i] = Verdict::Skipped("Tint does not read wgpu's dialect");
    }
    return verdicts;
  }
};

}  // namespace

std::unique_ptr<Oracle> MakeWgslOracle() { return std::make_unique<WgslOracle>(false); }
std::unique_ptr<Oracle> MakeMinifiedWgslOracle() { return std::make_unique<WgslOracle>(true); }
std::unique_ptr<Oracle> MakeTintOracle() { return std::make_unique<TintOracle>(); }

}  // namespace umber::test
