// SPDX-License-Identifier: Apache-2.0
//
// Turns shaders and scenes into the jobs of tools/oracles/webgl_page.mjs, and reads its results.
#include "test/harness/webgl/oracle.h"

#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "test/harness/gl/oracle.h"
#include "test/harness/gl/translation.h"
#include "test/harness/skips.h"
#include "test/harness/webgl/browser.h"

namespace umber::test {
namespace {

using nlohmann::json;

std::string HexOf(std::span<const uint8_t> bytes) {
  return absl::BytesToHexString({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

json DescribeFormat(Format format) {
  const GlFormat gl = ToGl(format);
  return {{"internal", gl.internal}, {"channels", gl.channels}, {"type", gl.type}};
}

// A uniform block's size is a multiple of 16, and its buffer must be as large.
json DescribeBlock(const Slot& slot, Bytes data) {
  data.resize((data.size() + 15) / 16 * 16);
  return {{"name", slot.name}, {"binding", slot.target.binding}, {"hex", HexOf(data)}};
}

json DescribeTexture(const Slot& slot, const Texture& texture, const Sampler& sampler) {
  Bytes texels = texture.data;
  if (texture.format == Format::kBgra8Unorm) SwapRedAndBlue(texels);
  json levels = json::array();
  size_t start = 0;
  for (uint32_t level = 0; level < texture.levels; ++level) {
    levels.push_back({{"size", texture.LevelSize(level)},
                      {"hex", HexOf(std::span(texels).subspan(start, texture.LevelBytes(level)))}});
    start += texture.LevelBytes(level);
  }
  return {{"name", slot.name},
          {"unit", slot.target.binding},
          {"target", TargetOf(texture)},
          {"format", DescribeFormat(texture.format)},
          {"levels", levels},
          {"sampler", ParametersOf(sampler)}};
}

// Returns whether the scene has what the slot stands for.
bool DescribeSlot(const Scene& scene, const Shader& shader, const Slot& slot, json& draw) {
  if (slot.kind == SlotKind::kImmediates) {
    draw[shader.options.glsl_plain_uniforms ? "uniforms" : "blocks"].push_back(
        DescribeBlock(slot, ImmediateBlock(scene, shader.options, shader.output)));
  } else if (slot.kind == SlotKind::kUniformBuffer || slot.kind == SlotKind::kExternalParameters) {
    const Buffer* buffer = scene.FindBuffer(slot.source);
    if (buffer == nullptr) return false;
    const auto start = buffer->data.begin() + buffer->offset;
    draw["blocks"].push_back(DescribeBlock(slot, Bytes(start, start + buffer->BoundSize())));
  } else {
    const uint32_t plane = slot.kind == SlotKind::kExternalPlane1 ? 1 : 0;
    const Texture* texture = scene.FindTexture(slot.source, plane);
    const Sampler nearest;
    const Sampler* sampler = slot.sampler ? scene.FindSampler(*slot.sampler) : &nearest;
    if (texture == nullptr || sampler == nullptr) return false;
    draw["textures"].push_back(DescribeTexture(slot, *texture, *sampler));
  }
  return true;
}

json DescribeDraw(const Draw& draw, const Shader& vertex_shader) {
  const GlVertices vertices = VerticesOf(draw, vertex_shader);
  json result = {{"indices", vertices.indices},
                 {"mode", draw.points ? GL_POINTS : GL_TRIANGLES},
                 {"instances", draw.instance_count},
                 {"width", draw.width},
                 {"height", draw.height},
                 {"samples", draw.samples},
                 {"depth", draw.depth},
                 {"depthRange", draw.depth_range},
                 {"frontFace", vertex_shader.options.flip_y.value_or(true) ? GL_CW : GL_CCW},
                 {"dualSource", draw.dual_source}};
  for (const char* list : {"blocks", "uniforms", "textures", "attributes", "colors"}) {
    result[list] = json::array();
  }
  for (const Format format : draw.colors) result["colors"].push_back(DescribeFormat(format));
  for (const GlAttribute& attribute : vertices.attributes) {
    result["attributes"].push_back({{"location", attribute.location},
                                    {"count", attribute.count},
                                    {"type", attribute.type},
                                    {"stride", attribute.stride},
                                    {"offset", attribute.offset},
                                    {"divisor", attribute.divisor},
                                    {"hex", HexOf(*attribute.data)}});
  }
  return result;
}

// A vertex shader that declares each of the fragment shader's inputs as an output.
std::string VertexShaderFor(const std::string& fragment) {
  std::string text = "#version 300 es\n";
  for (const absl::string_view line : absl::StrSplit(fragment, '\n')) {
    const std::string spaced = absl::StrCat(" ", line, "\n");
    if (absl::StartsWith(line, "#extension GL_OES_shader_multisample_interpolation")) {
      text += spaced;
    } else if (absl::StrContains(spaced, " in ") && absl::StrContains(line, "umber_location")) {
      text += absl::StrReplaceAll(spaced, {{" in ", " out "}});
    }
  }
  return text + "void main() { gl_Position = vec4(0.0); }";
}

json WithOtherStage(const Output& output) {
  if (output.stage == Stage::kFragment) {
    return {{"vertex", VertexShaderFor(output.text)}, {"fragment", output.text}};
  }
  return {{"vertex", output.text}, {"fragment", "#version 300 es\nvoid main() {}"}};
}

Verdict VerdictOf(const json& result) {
  if (result.contains("lacks")) {
    return Verdict::Skipped("Chromium lacks " + result["lacks"].get<std::string>());
  }
  if (!result.contains("error")) return Verdict::Passed();
  const std::string error = result["error"];
  // WebGPU would make no pipeline of such a shader either.
  if (absl::StrContains(error, "location must be < MAX_DRAW_BUFFERS") ||
      absl::StrContains(error, "Attribute location out of range")) {
    return Verdict::Skipped("a location is past the device's limit");
  }
  return Verdict::Failed("Chromium: " + error);
}

// The page gives four channels for each pixel.
Bytes PixelsOf(const json& hex, Format format) {
  const std::string all = absl::HexStringToBytes(hex.get<std::string>());
  const size_t stride = ToGl(format).type == GL_UNSIGNED_BYTE ? 4 : 16;
  Bytes pixels;
  for (size_t at = 0; at < all.size(); at += stride) {
    pixels.insert(pixels.end(), &all[at], &all[at] + TexelSize(format));
  }
  if (format == Format::kBgra8Unorm) SwapRedAndBlue(pixels);
  return pixels;
}

Readback ReadbackOf(const Scene& scene, const json& result) {
  Readback readback = {VerdictOf(result)};
  if (!readback.verdict.passed()) return readback;
  // WebGL's shaders write to nothing but their attachments.
  for (const Buffer& buffer : scene.buffers) readback.buffers.push_back(buffer.data);
  readback.textures.resize(scene.textures.size());
  for (size_t i = 0; i < result["colors"].size(); ++i) {
    readback.colors.push_back(PixelsOf(result["colors"][i], scene.draw->colors[i]));
  }
  readback.depth = PixelsOf(result["depth"], Format::kDepth32Float);
  return readback;
}

class ChromiumOracle : public Oracle {
 public:
  void Configure(Options& options) const override {
    ConfigureForGl(options);
    options.glsl_desktop = false;
    options.glsl_version = 300;
  }

  Coverage coverage() const override { return Coverage::kOldDialect; }
  size_t batch_size() const override { return 32; }

  std::vector<Verdict> Validate(std::span<const Shader> shaders) override {
    if (!Browser::IsInstalled()) return {shaders.size(), MissingTool("tools/oracles/webgl")};
    json jobs = json::array();
    for (const Shader& shader : shaders) jobs.push_back(WithOtherStage(shader.output));
    std::vector<Verdict> verdicts;
    for (const json& result : Ask(jobs)) verdicts.push_back(VerdictOf(result));
    return verdicts;
  }

  std::vector<Readback> Run(std::span<const Job> jobs) override {
    if (!Browser::IsInstalled()) return {jobs.size(), {MissingTool("tools/oracles/webgl")}};
    std::vector<Readback> readbacks;
    for (const Job& job : jobs) readbacks.push_back(Render(job));
    return readbacks;
  }

 private:
  Readback Render(const Job& job) {
    if (!job.scene.draw) return {Verdict::Failed("WebGL has no compute shaders")};
    if (job.scene.draw->needs_fine_derivatives) {
      return {Verdict::Skipped("Chromium's derivatives are coarse, as GLSL ES allows")};
    }
    json draw = DescribeDraw(*job.scene.draw, job.shaders.front());
    for (const Shader& shader : job.shaders) {
      for (const Slot& slot : shader.output.slots) {
        if (DescribeSlot(job.scene, shader, slot, draw)) continue;
        return {Verdict::Failed("the scene has nothing for " + slot.name)};
      }
    }
    const json described = {{"vertex", job.shaders.front().output.text},
                            {"fragment", job.shaders.back().output.text},
                            {"draw", draw}};
    Readback readback = ReadbackOf(job.scene, Ask(json::array({described}))[0]);
    PutTopRowFirst(job, readback);
    return readback;
  }

  // Gives a result for each job.
  json Ask(const json& jobs) {
    if (!browser_) browser_.emplace();
    if (const std::optional<std::string> line = browser_->Ask(jobs.dump()))
      return json::parse(*line);
    browser_.reset();
    return std::vector<json>(jobs.size(), json{{"error", "it has ended, or did not start"}});
  }

  std::optional<Browser> browser_;
};

}  // namespace

std::unique_ptr<Oracle> MakeChromiumOracle() { return std::make_unique<ChromiumOracle>(); }

}  // namespace umber::test
