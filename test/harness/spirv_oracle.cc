// SPDX-License-Identifier: Apache-2.0
#include "test/harness/spirv_oracle.h"

#include <string>
#include <vector>

#include "spirv-tools/libspirv.hpp"
#include "test/harness/vulkan_runner.h"

namespace umber::test {
namespace {

class SpirvOracle : public Oracle {
 public:
  void Configure(Options& options) const override { options.target = Target::kSpirv; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    std::vector<Verdict> verdicts;
    for (const Shader& shader : shaders) verdicts.push_back(ValidateSpirv(shader.output.spirv));
    return verdicts;
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    std::vector<Readback> readbacks;
    for (const Job& job : jobs) readbacks.push_back(RunIfValid(job));
    return readbacks;
  }

 private:
  Readback RunIfValid(const Job& job) {
    for (const Verdict& verdict : Validate(job.shaders)) {
      if (!verdict.passed()) return {verdict};
    }
    return RunOnVulkan(job);
  }
};

}  // namespace

std::unique_ptr<Oracle> MakeSpirvOracle() { return std::make_unique<SpirvOracle>(); }

Verdict ValidateSpirv(std::span<const uint32_t> module, bool scalar_layout) {
  constexpr uint32_t kVersion14 = 0x00010400;
  const bool is_14 = module.size() > 1 && module[1] == kVersion14;
  spvtools::SpirvTools tools(is_14 ? SPV_ENV_VULKAN_1_1_SPIRV_1_4 : SPV_ENV_VULKAN_1_1);
  std::string messages;
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* message) { messages += message; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(scalar_layout);
  if (tools.Validate(module.data(), module.size(), options)) return Verdict::Passed();
  return Verdict::Failed("invalid SPIR-V: " + messages);
}

}  // namespace umber::test
