// SPDX-License-Identifier: Apache-2.0

#include "test/harness/round_trip/oracle.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "test/harness/skips.h"
#include "test/harness/system.h"
#include "test/harness/vulkan/oracle.h"
#include "test/harness/vulkan/runner.h"
#include "umber/reflection.h"
#include "umber/spirv_module.h"
#include "umber/spirv_reader.h"

namespace umber::test {
namespace {

// Vulkan lets an image and a sampler share a combined descriptor, so each added sampler goes back
// to the binding that the scene knows.
void JoinSamplers(Output& output) {
  const uint32_t offset = SpirvOptions().sampler_binding_offset;
  std::vector<BindingMapping> mappings;
  for (const Slot& slot : output.slots) {
    if (slot.kind != SlotKind::kSampler || slot.target.binding < offset) continue;
    mappings.push_back({slot.target, {slot.target.group, slot.target.binding % offset}});
  }
  SpirvModule module;
  if (mappings.empty() || module.Decode(std::as_bytes(std::span(output.spirv)))) return;
  if (module.RemapBindings(mappings)) output.spirv = module.Encode();
}

// Umber's writer chooses specialization ids of its own, so a scene's values reach the translated
// module as overrides. `given` has their bits, by the ids that the reader has kept.
std::vector<OverrideValue> ValuesOf(const std::vector<OverrideValue>& given,
                                    const Program& program) {
  std::vector<OverrideValue> values;
  const Reflection reflection = Reflect(program);
  for (const OverrideInfo& each : reflection.overrides) {
    const auto found = std::ranges::find(given, std::to_string(each.id), &OverrideValue::key);
    if (!each.has_explicit_id || found == given.end()) continue;
    const bool is_float = reflection.types[each.type].kind == TypeInfo::Kind::kF32;
    const auto bits = static_cast<uint32_t>(found->value);
    values.push_back({found->key, is_float ? std::bit_cast<float>(bits) : found->value});
  }
  return values;
}

Verdict ReadBack(Shader& shader, const VulkanConventions& conventions, bool& drops_bases) {
  if (shader.output.stage == Stage::kCompute &&
      shader.output.text.find("precise ") != std::string::npos)
    return Verdict::Refused("WGSL cannot forbid reassociation, as `precise` does");
  if (std::ranges::count(shader.output.slots, SlotKind::kColorInput, &Slot::kind) != 0)
    return Verdict::Skipped("an input attachment becomes a texture, which the scene does not bind");
  // The scenes of the native extensions need them.
  const ParseOptions parse = {.allowed_extensions = ExtensionSet::All()};
  const Program program = Program::FromSpirv(shader.output.spirv, {.parse = parse});
  if (!program.ok()) {
    for (const Diagnostic& diagnostic : program.diagnostics()) {
      if (diagnostic.code != "unsupported-spirv") continue;
      return Verdict::Refused(diagnostic.message.substr(0, diagnostic.message.rfind(" (")));
    }
    return Verdict::Failed("the reader: " + FormatDiagnostics(program.diagnostics()));
  }
  drops_bases |= FormatDiagnostics(program.diagnostics()).find("BaseVertex") != std::string::npos;
  Options options = {.target = Target::kSpirv};
  if (shader.options.spec_constants)
    options.overrides = ValuesOf(shader.options.overrides, program);
  // The module clamps its own indices, and the job would not pass a second hidden count.
  options.disable_robustness = program.source().find("binding_array<") != std::string_view::npos;
  options.emit_point_size = shader.options.emit_point_size;
  // This parses the printed WGSL again, since it is the text that must keep the meaning.
  Output output = Generate(Program::Parse(program.source(), parse), options);
  if (!output.ok)
    return Verdict::Failed("after the reader: " + FormatDiagnostics(output.diagnostics));
  if (conventions.combined_samplers) JoinSamplers(output);
  shader.output.spirv = std::move(output.spirv);
  shader.output.entry_point = output.entry_point;
  return ValidateSpirv(shader.output.spirv);
}

class RoundTripOracle final : public Oracle {
 public:
  RoundTripOracle(std::unique_ptr<Oracle> inner, bool optimizes)
      : inner_(std::move(inner)), optimizes_(optimizes) {}

  void Configure(Options& options) const override { inner_->Configure(options); }
  Coverage coverage() const override { return inner_->coverage(); }
  // Each round trip of the scenes takes long, so by default only two are made.
  bool runs_scenes() const override {
    return std::getenv("UMBER_ALL_ROUND_TRIPS") != nullptr ||
           target() == (optimizes_ ? Target::kHlsl : Target::kSpirv);
  }
  size_t batch_size() const override { return inner_->batch_size(); }
  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    return inner_->Validate(shaders);
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    if (target() != Target::kGlsl) return RunRewritten(jobs);
    std::vector<Readback> readbacks;
    for (const Job& job : jobs) {
      readbacks.push_back(job.scene.draw
                              ? Readback{Verdict::Skipped("GL's draws do not run on Vulkan")}
                              : RunRewritten({&job, 1}).front());
    }
    return readbacks;
  }

 private:
  std::vector<Readback> RunRewritten(std::span<const Job> jobs) {
    size_t rewritten = 0;
    bool drops_bases = false;
    const SpirvRewrite rewrite([&](Shader& shader, const VulkanConventions& conventions) {
      ++rewritten;
      const Verdict verdict = optimizes_ ? OptimizeSpirv(shader.output.spirv) : Verdict::Passed();
      return verdict.passed() ? ReadBack(shader, conventions, drops_bases) : verdict;
    });
    std::vector<Job> copies(jobs.begin(), jobs.end());
    for (Job& job : copies) {
      for (const auto& [id, bits] : std::exchange(job.scene.spec_constants, {})) {
        for (Shader& shader : job.shaders)
          shader.options.overrides.push_back({std::to_string(id), static_cast<double>(bits)});
      }
    }
    std::vector<Readback> readbacks = inner_->Run(copies);
    for (size_t i = 0; i < readbacks.size(); ++i) {
      const std::optional<Draw>& draw = jobs[i].scene.draw;
      if (!readbacks[i].verdict.passed()) continue;
      if (rewritten == 0) readbacks[i] = {Verdict::Skipped("it is not run as SPIR-V")};
      if (drops_bases && draw && (draw->first_vertex != 0 || draw->first_instance != 0))
        readbacks[i] = {Verdict::Refused("the reader takes BaseVertex and BaseInstance to be 0")};
    }
    return readbacks;
  }

  Target target() const {
    Options options;
    inner_->Configure(options);
    return options.target;
  }

  std::unique_ptr<Oracle> inner_;
  bool optimizes_;
};

}  // namespace

Verdict OptimizeSpirv(std::vector<uint32_t>& module) {
  const Exit exit = RunCommand(
      {.arguments = {"spirv-opt", "-O", "--skip-validation", "--preserve-bindings", "-", "-o", "-"},
       .input = {reinterpret_cast<const char*>(module.data()), module.size() * sizeof(uint32_t)},
       .timeout_seconds = 60});
  if (exit.status == Exit::kNotFound) return MissingTool("tools/install-packages test");
  if (!exit.ok() || exit.out.empty()) return Verdict::Skipped("spirv-opt fails on it");
  module.resize(exit.out.size() / sizeof(uint32_t));
  std::memcpy(module.data(), exit.out.data(), module.size() * sizeof(uint32_t));
  return Verdict::Passed();
}

std::unique_ptr<Oracle> MakeRoundTripOracle(std::unique_ptr<Oracle> inner, bool optimizes) {
  return std::make_unique<RoundTripOracle>(std::move(inner), optimizes);
}

}  // namespace umber::test
