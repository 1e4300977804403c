// SPDX-License-Identifier: Apache-2.0
#include "test/harness/oracle.h"

#include <utility>

#include "test/harness/gl/oracle.h"
#include "test/harness/hlsl/oracle.h"
#include "test/harness/msl/oracle.h"
#include "test/harness/refusals.h"
#include "test/harness/round_trip/oracle.h"
#include "test/harness/vulkan/oracle.h"
#include "test/harness/webgl/oracle.h"
#include "test/harness/wgsl/oracle.h"

namespace umber::test {
namespace {

// Another oracle, with every workaround of its target on.
class WorkaroundOracle final : public Oracle {
 public:
  explicit WorkaroundOracle(std::unique_ptr<Oracle> inner) : inner_(std::move(inner)) {}

  void Configure(Options& options) const override {
    inner_->Configure(options);
    options.workarounds.insert(options.workarounds.begin(), "all");
  }
  Coverage coverage() const override { return inner_->coverage(); }
  size_t batch_size() const override { return inner_->batch_size(); }
  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    return inner_->Validate(shaders);
  }
  std::vector<Readback> Run(std::span<const Job> jobs) override { return inner_->Run(jobs); }

 private:
  std::unique_ptr<Oracle> inner_;
};

template <std::unique_ptr<Oracle> (*Make)()>
std::unique_ptr<Oracle> WithAllWorkarounds() {
  return std::make_unique<WorkaroundOracle>(Make());
}

template <std::unique_ptr<Oracle> (*Make)(), bool kOptimizes>
std::unique_ptr<Oracle> ThroughReader() {
  return MakeRoundTripOracle(Make(), kOptimizes);
}

struct Factory {
  std::string_view name;
  std::unique_ptr<Oracle> (*make)();
};

constexpr Factory kFactories[] = {
    {"spirv", MakeSpirvOracle},
    {"spirv-native", MakeSpirvNativeOracle},
    {"spirv-strict", MakeSpirvStrictOracle},
    {"glsl", MakeGlslOracle},
    {"glsl-desktop", MakeDesktopGlslOracle},
    {"glsl-330", [] { return MakeOldDesktopGlslOracle(330); }},
    {"glsl-410", [] { return MakeOldDesktopGlslOracle(410); }},
    {"glsl-420", [] { return MakeOldDesktopGlslOracle(420); }},
    {"glsl-430", [] { return MakeOldDesktopGlslOracle(430); }},
    {"glsl-300es", MakeWebGlOracle},
    {"glsl-webgl", MakeChromiumOracle},
    {"glsl-vulkan", MakeGlslOnVulkanOracle},
    {"msl", MakeMslOracle},
    {"hlsl", MakeDxcOracle},
    {"hlsl-2018", MakeDxc2018Oracle},
    {"hlsl-fxc", MakeFxcOracle},
    {"hlsl-fxc-5.0", MakeFxc50Oracle},
    {"spirv-workarounds", WithAllWorkarounds<MakeSpirvOracle>},
    {"glsl-workarounds", WithAllWorkarounds<MakeGlslOracle>},
    {"msl-workarounds", WithAllWorkarounds<MakeMslOracle>},
    {"hlsl-workarounds", WithAllWorkarounds<MakeDxcOracle>},
    {"hlsl-fxc-workarounds", WithAllWorkarounds<MakeFxcOracle>},
    {"read-spirv", ThroughReader<MakeSpirvOracle, false>},
    {"read-spirv-optimized", ThroughReader<MakeSpirvOracle, true>},
    {"read-glsl", ThroughReader<MakeGlslOnVulkanOracle, false>},
    {"read-glsl-optimized", ThroughReader<MakeGlslOnVulkanOracle, true>},
    {"read-hlsl", ThroughReader<MakeDxcOracle, false>},
    {"read-hlsl-optimized", ThroughReader<MakeDxcOracle, true>},
    {"wgsl", MakeWgslOracle},
    {"wgsl-minified", MakeMinifiedWgslOracle},
    {"wgsl-tint", MakeTintOracle},
};

}  // namespace

Verdict JudgeUnsupported(const Oracle& oracle, const Output& output, std::string_view source) {
  const std::optional<std::string> feature = UnsupportedFeature(output);
  if (feature && oracle.coverage() != Oracle::Coverage::kAll) return Verdict::Refused(*feature);
  return Verdict::Failed(FormatDiagnostics(output.diagnostics, "shader", source));
}

std::vector<std::string> OracleNames() {
  std::vector<std::string> names;
  for (const Factory& factory : kFactories) names.emplace_back(factory.name);
  return names;
}

std::unique_ptr<Oracle> MakeOracle(std::string_view name) {
  for (const Factory& factory : kFactories) {
    if (factory.name == name) return factory.make();
  }
  return nullptr;
}

}  // namespace umber::test
