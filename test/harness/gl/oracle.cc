// SPDX-License-Identifier: Apache-2.0
//
// Calls glslang, and chooses between the two ways to run GLSL.
#include "test/harness/gl/oracle.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "test/harness/gl/context.h"
#include "test/harness/gl/runner.h"
#include "test/harness/system.h"
#include "test/harness/vulkan/oracle.h"
#include "test/harness/vulkan/runner.h"

namespace umber::test {
namespace {

// GL numbers each kind of resource from zero; in Vulkan they share one range.
constexpr uint32_t kStorageBufferShift = 100;
constexpr uint32_t kUniformBufferShift = 200;
constexpr uint32_t kImageShift = 400;

constexpr uint32_t kFirstInstanceOffset = 256;  // Past any shader's own immediates.

constexpr char kGlslang[] = "glslangValidator";

const char* Suffix(Stage stage) {
  if (stage == Stage::kVertex) return ".vert";
  return stage == Stage::kFragment ? ".frag" : ".comp";
}

// One process takes them all, and prints each file's name before its errors.
std::vector<Verdict> ValidateWithGlslang(std::span<const Shader> shaders) {
  const TempDir folder;
  Command command;
  command.directory = folder.path();
  for (const Shader& shader : shaders) {
    command.arguments.push_back(
        absl::StrCat(command.arguments.size(), Suffix(shader.output.stage)));
    WriteFile(folder.File(command.arguments.back()), shader.output.text);
  }
  const std::vector<std::string> files = command.arguments;
  command.arguments.insert(command.arguments.begin(), kGlslang);
  const Exit exit = RunCommand(command);

  std::vector<Verdict> verdicts(shaders.size());
  size_t current = 0;
  for (const absl::string_view line : absl::StrSplit(exit.out, '\n')) {
    if (const auto file = std::find(files.begin(), files.end(), line); file != files.end()) {
      current = static_cast<size_t>(file - files.begin());
    } else if (absl::StartsWith(line, "ERROR") && verdicts[current].passed()) {
      verdicts[current] = Verdict::Failed(absl::StrCat("glslang: ", line));
    }
  }
  constexpr int kCompileErrors = 2;
  const bool explained =
      exit.status == kCompileErrors && std::ranges::any_of(verdicts, &Verdict::failed);
  if (!exit.ok() && !explained) {
    verdicts.assign(shaders.size(), Verdict::Failed(absl::StrCat("glslang ended with status ",
                                                                 exit.status, ": ", exit.err)));
  }
  return verdicts;
}

// Leaves to glslang alone what needs an extension that Mesa lacks.
Verdict ValidateWithMesa(const Shader& shader) {
  Verdict verdict = UseGlContextFor(shader.output.text);
  if (!verdict.passed() || MissingGlExtension(shader.output.text)) return verdict;
  return GlProgram({&shader, 1}).verdict();
}

uint32_t VulkanShift(SlotKind kind) {
  switch (kind) {
    case SlotKind::kStorageBuffer:
    case SlotKind::kReadOnlyStorageBuffer: return kStorageBufferShift;
    // Textures stay, since versions of glslang differ on which flag shifts a combined sampler.
    case SlotKind::kTexture:
    case SlotKind::kExternalPlane0:
    case SlotKind::kExternalPlane1: return 0;
    case SlotKind::kStorageTexture:
    case SlotKind::kReadOnlyStorageTexture: return kImageShift;
    default: return kUniformBufferShift;
  }
}

Verdict CompileForVulkan(Output& output) {
  const TempDir folder;
  // In ES, glslang takes an f16 literal of 32768 or more for infinity.
  WriteFile(folder.File("shader.comp"),
            "#version 450" + output.text.substr(output.text.find('\n')));
  Command command;
  command.directory = folder.path();
  command.arguments = {kGlslang,
                       "-V",
                       "--target-env",
                       "vulkan1.1",
                       "-Od",
                       "--shift-ssbo-binding",
                       absl::StrCat(kStorageBufferShift),
                       "--shift-ubo-binding",
                       absl::StrCat(kUniformBufferShift),
                       "--shift-image-binding",
                       absl::StrCat(kImageShift),
                       "shader.comp"};
  const Exit exit = RunCommand(command);
  const std::optional<std::string> binary = ReadFile(folder.File("comp.spv"));
  if (!exit.ok() || !binary) return Verdict::Failed("glslang: " + exit.out + exit.err);
  output.spirv.resize(binary->size() / sizeof(uint32_t));
  std::memcpy(output.spirv.data(), binary->data(), output.spirv.size() * sizeof(uint32_t));
  // glslang 12 leaves this out when only builtin functions compute in f16.
  constexpr uint32_t kHeaderWords = 5;
  constexpr uint32_t kCapabilityFloat16[] = {2 << 16 | 17, 9};
  output.spirv.insert(output.spirv.begin() + kHeaderWords, std::begin(kCapabilityFloat16),
                      std::end(kCapabilityFloat16));
  for (Slot& slot : output.slots) slot.target.binding += VulkanShift(slot.kind);
  return ValidateSpirv(output.spirv);
}

Readback RunThroughVulkan(Job job) {
  const Verdict verdict = CompileForVulkan(job.shaders.front().output);
  if (!verdict.passed()) return {verdict};
  return RunOnVulkan(job, {.immediates_in_buffer = true, .combined_samplers = true});
}

bool NeedsVulkan(const Job& job) {
  const std::string& text = job.shaders.front().output.text;
  return !job.scene.draw && UseGlContextFor(text).passed() && MissingGlExtension(text);
}

// A job that cannot run here still fails if its code does not compile.
Readback RunOrValidate(const Job& job) {
  Readback readback = NeedsVulkan(job) ? RunThroughVulkan(job) : RunOnGl(job);
  if (!readback.verdict.skipped()) return readback;
  for (const Verdict& verdict : ValidateWithGlslang(job.shaders)) {
    if (verdict.failed()) return {verdict};
  }
  return readback;
}

class GlslOracle : public Oracle {
 public:
  GlslOracle(bool desktop, std::optional<uint32_t> version)
      : desktop_(desktop), version_(version) {}

  void Configure(Options& options) const override {
    ConfigureForGl(options);
    options.glsl_desktop = desktop_ || (options.glsl_desktop && !version_);
    if (version_) options.glsl_version = version_;
    // One dialect runs the scenes this way, and the others with a uniform buffer.
    if (version_ == 330U) options.glsl_plain_uniforms = true;
  }

  Coverage coverage() const override {
    return version_ && *version_ < 450 ? Coverage::kOldDialect : Coverage::kMost;
  }

  size_t batch_size() const override { return 64; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    if (shaders.empty()) return {};
    std::vector<Verdict> verdicts = ValidateWithGlslang(shaders);
    for (size_t i = 0; i < shaders.size(); ++i) {
      if (verdicts[i].passed()) verdicts[i] = ValidateWithMesa(shaders[i]);
    }
    return verdicts;
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    std::vector<Readback> results;
    for (const Job& job : jobs) results.push_back(RunOrValidate(job));
    return results;
  }

 private:
  bool desktop_;
  std::optional<uint32_t> version_;
};

class GlslOnVulkanOracle : public GlslOracle {
 public:
  GlslOnVulkanOracle() : GlslOracle(false, std::nullopt) {}

  bool runs_scenes() const override { return false; }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    std::vector<Readback> results;
    for (const Job& job : jobs) results.push_back(RunThroughVulkan(job));
    return results;
  }
};

}  // namespace

void ConfigureForGl(Options& options) {
  options.target = Target::kGlsl;
  // GL's instances count from zero, and a scene's need not.
  if (options.hidden_values.empty()) {
    options.hidden_values = {{.kind = HiddenKind::kFirstInstance, .offset = kFirstInstanceOffset}};
  }
}

std::unique_ptr<Oracle> MakeGlslOracle() {
  return std::make_unique<GlslOracle>(false, std::nullopt);
}

std::unique_ptr<Oracle> MakeDesktopGlslOracle() {
  return std::make_unique<GlslOracle>(true, std::nullopt);
}

std::unique_ptr<Oracle> MakeGlslOnVulkanOracle() { return std::make_unique<GlslOnVulkanOracle>(); }

std::unique_ptr<Oracle> MakeWebGlOracle() { return std::make_unique<GlslOracle>(false, 300); }

std::unique_ptr<Oracle> MakeOldDesktopGlslOracle(uint32_t version) {
  return std::make_unique<GlslOracle>(true, version);
}

}  // namespace umber::test
