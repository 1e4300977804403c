// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/oracle.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spirv-tools/libspirv.hpp"
#include "test/harness/skips.h"
#include "test/harness/system.h"
#include "test/harness/vulkan/runner.h"
#include "test/support/paths.h"
#include "umber/spirv_module.h"

namespace umber::test {
namespace {

bool Is14(std::span<const uint32_t> module) { return module.size() > 1 && module[1] == 0x00010400; }

bool IsTooNewForDebian(std::span<const uint32_t> module) {
  const std::string_view bytes(reinterpret_cast<const char*>(module.data()), module.size_bytes());
  return bytes.find("SPV_KHR_maximal_reconvergence") != std::string_view::npos ||
         bytes.find("SPV_KHR_cooperative_matrix") != std::string_view::npos;
}

// Every valid module that the tests meet, glslang's too, also tests `SpirvModule`.
Verdict CheckRoundTrip(std::span<const uint32_t> binary) {
  SpirvModule module;
  if (const std::optional<SpirvError> error = module.Decode(std::as_bytes(binary))) {
    return Verdict::Failed("cannot decode word " + std::to_string(error->word_offset) + ": " +
                           error->message);
  }
  if (std::ranges::equal(module.Encode(), binary)) return Verdict::Passed();
  return Verdict::Failed("decoding and encoding changed the module");
}

// One verdict for them all.
Verdict ValidateWithNewerTool(std::span<const Shader> shaders) {
  const TempDir folder;
  for (size_t i = 0; i < shaders.size(); ++i) {
    const std::vector<uint32_t>& words = shaders[i].output.spirv;
    WriteFile(folder.File(std::to_string(i) + ".spv"),
              {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)});
  }
  const char* environment = Is14(shaders[0].output.spirv) ? "vulkan1.1spv1.4" : "vulkan1.1";
  const Exit exit = RunCommand(
      {{CachePath("conda/env/bin/spirv-val"), "--target-env", environment, folder.path()}});
  if (exit.status == Exit::kNotFound) return MissingTool("tools/oracles/conda");
  return exit.ok() ? Verdict::Passed() : Verdict::Failed(exit.out + exit.err);
}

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

class SpirvNativeOracle : public SpirvOracle {
 public:
  void Configure(Options& options) const override {
    SpirvOracle::Configure(options);
    options.spirv_version = {1, 4};
    options.native_discard = true;
    options.native_workgroup_init = true;
    options.native_packed_dot = true;
    options.vulkan_memory_model = true;
  }
};

class SpirvStrictOracle : public SpirvOracle {
 public:
  bool runs_scenes() const override { return false; }
  size_t batch_size() const override { return 64; }

  // Halves a batch that fails, since the tool does not say which of its files was at fault.
  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    if (shaders.empty()) return {};
    const Verdict verdict = ValidateWithNewerTool(shaders);
    if (!verdict.failed() || shaders.size() == 1) return {shaders.size(), verdict};
    std::vector<Verdict> verdicts = Validate(shaders.first(shaders.size() / 2));
    for (Verdict& each : Validate(shaders.subspan(shaders.size() / 2))) {
      verdicts.push_back(std::move(each));
    }
    return verdicts;
  }
};

}  // namespace

std::unique_ptr<Oracle> MakeSpirvOracle() { return std::make_unique<SpirvOracle>(); }
std::unique_ptr<Oracle> MakeSpirvNativeOracle() { return std::make_unique<SpirvNativeOracle>(); }
std::unique_ptr<Oracle> MakeSpirvStrictOracle() { return std::make_unique<SpirvStrictOracle>(); }

Verdict ValidateSpirv(std::span<const uint32_t> module) {
  if (IsTooNewForDebian(module)) {
    const Shader shader = {.output = {.spirv = {module.begin(), module.end()}}};
    const Verdict verdict = ValidateWithNewerTool({&shader, 1});
    return verdict.passed() ? CheckRoundTrip(module) : verdict;
  }
  spvtools::SpirvTools tools(Is14(module) ? SPV_ENV_VULKAN_1_1_SPIRV_1_4 : SPV_ENV_VULKAN_1_1);
  std::string messages;
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* message) { messages += message; });
  if (tools.Validate(module.data(), module.size())) return CheckRoundTrip(module);
  return Verdict::Failed("invalid SPIR-V: " + messages);
}

}  // namespace umber::test
