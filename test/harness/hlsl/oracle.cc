// SPDX-License-Identifier: Apache-2.0
#include "test/harness/hlsl/oracle.h"

#include <algorithm>
#include <regex>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "test/harness/hlsl/compilers.h"
#include "test/harness/hlsl/to_spirv.h"
#include "test/harness/skips.h"
#include "test/harness/vulkan/runner.h"

namespace umber::test {
namespace {

constexpr char kHlslInstaller[] = "tools/oracles/hlsl";

// Both compilers only warn of a vector cut short, which is always a mistake in generated code.
Verdict JudgeReply(const HlslReply& reply) {
  if (absl::StrContains(reply.messages, "implicit truncation"))
    return Verdict::Failed(reply.messages);
  if (!reply.object.empty()) return Verdict::Passed();
  // Warnings would bury the first error.
  const size_t line = reply.messages.rfind('\n', reply.messages.find("error"));
  const bool has_error = absl::StrContains(reply.messages, "error");
  return Verdict::Failed(reply.messages.substr(has_error ? line + 1 : 0));
}

HlslRequest RequestFor(HlslCompiler compiler, const Output& output) {
  const char* stage = output.stage == Stage::kVertex     ? "vs_"
                      : output.stage == Stage::kFragment ? "ps_"
                                                         : "cs_";
  return {compiler, output.text, output.entry_point,
          absl::StrCat(stage, output.version.major, "_", output.version.minor),
          output.compiler_flags};
}

// As a Direct3D host must, since its indices count from zero. They go past any test's immediates.
void SupplyFirstIndices(Options& options) {
  uint32_t offset = 256;
  for (const HiddenKind kind : {HiddenKind::kFirstVertex, HiddenKind::kFirstInstance}) {
    if (std::ranges::count(options.hidden_values, kind, &HiddenValue::kind) == 0) {
      options.hidden_values.push_back({kind, offset += 4, {}});
    }
  }
}

// One buffer serves both stages, as one range of root constants does in Direct3D 12.
void ShareImmediates(Output& vertex, const Output& fragment) {
  vertex.immediate_size = std::max(vertex.immediate_size, fragment.immediate_size);
  vertex.hidden_values.insert(vertex.hidden_values.end(), fragment.hidden_values.begin(),
                              fragment.hidden_values.end());
}

// What would make DXC's SPIR-V wrong where its DXIL is not, or null. See hlsl_oracle_test.cc.
const char* FaultOfSpirvBackEnd(const Output& output) {
  if (std::regex_search(output.text, std::regex(R"(\.Interlocked\w+64\()"))) {
    return "DXC's SPIR-V back end cuts 64-bit atomics to 32 bits";
  }

  if (absl::StrContains(output.text, ".Store<float16_t>(") && output.workgroup_size[0] > 1) {
    return "DXC's SPIR-V back end stores an f16 by rewriting its word, so invocations race";
  }
  return nullptr;
}

class HlslOracle : public Oracle {
 public:
  size_t batch_size() const override { return 64; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    if (!HlslCompilersInstalled()) return {shaders.size(), MissingTool(kHlslInstaller)};
    std::vector<HlslRequest> requests;
    for (const Shader& shader : shaders) requests.push_back(Request(shader.output));
    std::vector<Verdict> verdicts;
    for (const HlslReply& reply : CompileHlsl(requests)) verdicts.push_back(JudgeReply(reply));
    return verdicts;
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    if (!HlslCompilersInstalled()) return {jobs.size(), Readback{MissingTool(kHlslInstaller)}};
    std::vector<HlslRequest> requests;
    std::vector<size_t> ends;
    for (const Job& job : jobs) {
      for (const Shader& shader : job.shaders) AddRequestsToRun(shader.output, requests);
      ends.push_back(requests.size());
    }
    const std::vector<HlslReply> replies = CompileHlsl(requests);
    std::vector<Readback> readbacks;
    for (size_t i = 0, begin = 0; i < jobs.size(); begin = ends[i++]) {
      readbacks.push_back(RunIfAccepted(jobs[i], {&replies[begin], ends[i] - begin}));
    }
    return readbacks;
  }

 private:
  virtual HlslRequest Request(const Output& output) const = 0;
  virtual void AddRequestsToRun(const Output& output, std::vector<HlslRequest>& requests) const = 0;
  virtual Readback RunCompiled(Job job, std::span<const HlslReply> replies) const = 0;

  Readback RunIfAccepted(Job job, std::span<const HlslReply> replies) const {
    for (const HlslReply& reply : replies) {
      if (Verdict verdict = JudgeReply(reply); !verdict.passed()) return {verdict};
    }
    // A read-only storage texture is an ordinary one to Direct3D.
    for (Shader& shader : job.shaders) {
      for (Slot& slot : shader.output.slots) {
        if (slot.kind == SlotKind::kReadOnlyStorageTexture) slot.kind = SlotKind::kTexture;
      }
    }
    Readback readback = RunCompiled(job, replies);
    for (size_t i = 0; i < readback.textures.size(); ++i) {
      // The runner binds a writable BGRA texture as RGBA, where Direct3D would order the channels.
      if (job.scene.textures[i].format != Format::kBgra8Unorm) continue;
      Bytes& texels = readback.textures[i];
      for (size_t at = 0; at < texels.size(); at += 4) std::swap(texels[at], texels[at + 2]);
    }
    return readback;
  }
};

class DxcOracle final : public HlslOracle {
 public:
  explicit DxcOracle(const char* language_version) : language_version_(language_version) {}

  Coverage coverage() const override { return Coverage::kMost; }

  void Configure(Options& options) const override {
    options.target = Target::kHlsl;
    SupplyFirstIndices(options);
  }

  // The two versions of the language differ in what they accept, not in what it does.
  bool runs_scenes() const override { return language_version_ == "2021"; }

 private:
  HlslRequest Request(HlslCompiler compiler, const Output& output,
                      const std::vector<std::string>& flags) const {
    HlslRequest request = RequestFor(compiler, output);
    // Every flag of the output but this one is about DXIL.
    if (compiler == HlslCompiler::kDxcToSpirv) {
      std::erase_if(request.flags, [](const auto& flag) { return flag != "-enable-16bit-types"; });
    }
    request.flags.insert(request.flags.end(), flags.begin(), flags.end());
    request.flags.insert(request.flags.end(), {"-HV", language_version_});
    return request;
  }

  HlslRequest Request(const Output& output) const override {
    return Request(HlslCompiler::kDxc, output, {});
  }

  // -O0, because the optimizer folds pack_clamp_s8 wrongly. The -fvk flags make Vulkan's built-in
  // values mean what Direct3D's do, so that a shader which forgets the difference fails.
  void AddRequestsToRun(const Output& output, std::vector<HlslRequest>& requests) const override {
    requests.push_back(Request(output));
    if (FaultOfSpirvBackEnd(output) != nullptr) return;
    requests.push_back(Request(HlslCompiler::kDxcToSpirv, output,
                               {"-spirv", "-O0", "-fspv-target-env=vulkan1.1", "-fvk-use-dx-layout",
                                "-fvk-use-dx-position-w", "-fvk-support-nonzero-base-vertex",
                                "-fvk-support-nonzero-base-instance"}));
  }

  Readback RunCompiled(Job job, std::span<const HlslReply> replies) const override {
    if (const char* fault = FaultOfSpirvBackEnd(job.shaders[0].output)) {
      return {Verdict::Skipped(fault)};
    }
    const bool dual_source = job.scene.draw && job.scene.draw->dual_source;
    for (size_t i = 0; i < job.shaders.size(); ++i) {
      job.shaders[i].output.spirv = SpirvFromDxc(replies[2 * i + 1].object, dual_source);
    }
    if (job.scene.draw) ShareImmediates(job.shaders[0].output, job.shaders[1].output);
    return RunOnVulkan(job, {.immediates_in_buffer = true});
  }

  std::string language_version_;
};

class FxcOracle final : public HlslOracle {
 public:
  explicit FxcOracle(Version shader_model, std::string optimization = {})
      : shader_model_(shader_model), optimization_(std::move(optimization)) {}

  Coverage coverage() const override { return Coverage::kOldDialect; }

  void Configure(Options& options) const override {
    options.target = Target::kHlslFxc;
    options.hlsl_shader_model = shader_model_;
    if (optimization_ == "-Od") options.workarounds.emplace_back("unoptimized_fxc");
    SupplyFirstIndices(options);
  }

 private:
  HlslRequest Request(const Output& output) const override {
    HlslRequest request = RequestFor(HlslCompiler::kFxc, output);
    for (std::string& flag : request.flags) {
      if (flag.starts_with("-O") && !optimization_.empty()) flag = optimization_;
    }
    return request;
  }

  void AddRequestsToRun(const Output& output, std::vector<HlslRequest>& requests) const override {
    requests.push_back(Request(output));
  }

  Readback RunCompiled(Job job, std::span<const HlslReply> replies) const override {
    if (job.scene.draw) return {Verdict::Skipped("FXC's bytecode is run for compute only")};
    const Verdict verdict = SpirvFromDxbc(replies[0].object, job.shaders[0].output);
    if (!verdict.passed()) return {verdict};
    return RunOnVulkan(job, {.immediates_in_buffer = true, .read_only_texel_buffers = true});
  }

  Version shader_model_;
  std::string optimization_;
};

}  // namespace

std::unique_ptr<Oracle> MakeDxcOracle() { return std::make_unique<DxcOracle>("2021"); }
std::unique_ptr<Oracle> MakeDxc2018Oracle() { return std::make_unique<DxcOracle>("2018"); }
std::unique_ptr<Oracle> MakeFxcOracle() { return std::make_unique<FxcOracle>(Version{5, 1}); }
std::unique_ptr<Oracle> MakeFxc50Oracle() { return std::make_unique<FxcOracle>(Version{5, 0}); }
std::unique_ptr<Oracle> MakeFxcOracleWith(Version shader_model, std::string optimization) {
  return std::make_unique<FxcOracle>(shader_model, std::move(optimization));
}

}  // namespace umber::test
