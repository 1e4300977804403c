// SPDX-License-Identifier: Apache-2.0
#include "umber/layout.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace umber {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

constexpr std::string_view kEveryKind = R"(enable f16;
  struct Lights { count: u32, all: array<vec4f> }
  @group(0) @binding(0) var<uniform> u: vec3f;
  @group(0) @binding(1) var<storage> lights: Lights;
  @group(0) @binding(2) var<storage, read_write> out: f32;
  @group(0) @binding(9) var<uniform> unused: f32;
  @group(2) @binding(0) var sampled: texture_cube<f32>;
  @group(2) @binding(1) var loaded: texture_multisampled_2d<f32>;
  @group(2) @binding(2) var whole: texture_2d_array<u32>;
  @group(2) @binding(3) var depth: texture_depth_2d;
  @group(2) @binding(4) var image: texture_storage_3d<r8unorm, read_write>;
  @group(2) @binding(5) var video: texture_external;
  @group(2) @binding(6) var plain: sampler;
  @group(2) @binding(7) var for_whole: sampler;
  @group(2) @binding(8) var comparing: sampler_comparison;
  var<immediate> k: vec3u;
  @vertex fn v(@location(3) a: vec3h, @location(0) b: u32) -> @builtin(position) vec4f { return vec4(u, 1); }
  @fragment fn f() {
    out = u.x + lights.all[k.x].x;
    _ = textureSample(sampled, plain, vec3f());
    _ = textureLoad(loaded, vec2u(), 0);
    _ = textureGather(0, whole, for_whole, vec2f(), 0);
    _ = textureSampleCompare(depth, comparing, vec2f(), 0);
    _ = textureLoad(image, vec3u());
    _ = textureSampleBaseClampToEdge(video, plain, vec2f());
  }
  @compute @workgroup_size(512) fn c() { out = 1; })";

constexpr std::string_view kEveryKindLayout = R"({
  "bindGroupLayouts": [
    {"entries": [
      {"binding": 0, "visibility": 3, "buffer": {"type": "uniform", "hasDynamicOffset": false, "minBindingSize": 12}},
      {"binding": 1, "visibility": 2, "buffer": {"type": "read-only-storage", "hasDynamicOffset": false, "minBindingSize": 32}},
      {"binding": 2, "visibility": 6, "buffer": {"type": "storage", "hasDynamicOffset": false, "minBindingSize": 4}}]},
    {"entries": []},
    {"entries": [
      {"binding": 0, "visibility": 2, "texture": {"sampleType": "float", "viewDimension": "cube", "multisampled": false}},
      {"binding": 1, "visibility": 2, "texture": {"sampleType": "unfilterable-float", "viewDimension": "2d", "multisampled": true}},
      {"binding": 2, "visibility": 2, "texture": {"sampleType": "uint", "viewDimension": "2d-array", "multisampled": false}},
      {"binding": 3, "visibility": 2, "texture": {"sampleType": "depth", "viewDimension": "2d", "multisampled": false}},
      {"binding": 4, "visibility": 2, "storageTexture": {"access": "read-write", "format": "r8unorm", "viewDimension": "3d"}},
      {"binding": 5, "visibility": 2, "externalTexture": {}},
      {"binding": 6, "visibility": 2, "sampler": {"type": "filtering"}},
      {"binding": 7, "visibility": 2, "sampler": {"type": "non-filtering"}},
      {"binding": 8, "visibility": 2, "sampler": {"type": "comparison"}}]}],
  "immediateSize": 12,
  "vertexBuffers": [{"arrayStride": 12, "stepMode": "vertex", "attributes": [
    {"format": "uint32", "offset": 0, "shaderLocation": 0},
    {"format": "float16x4", "offset": 4, "shaderLocation": 3}]}],
  "requiredFeatures": ["shader-f16", "texture-formats-tier1", "texture-formats-tier2"],
  "requiredLimits": {"maxComputeInvocationsPerWorkgroup": 512, "maxComputeWorkgroupSizeX": 512}})";

LayoutOutput LayoutOfModule(std::string_view source, const LayoutOptions& options = {}) {
  return GenerateModuleLayout(Program::Parse(source), options);
}

// Such as "layout-mismatch:3", with the line.
std::vector<std::string> CodesAndLines(const LayoutOutput& output) {
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : output.diagnostics) {
    found.push_back(diagnostic.code + ':' + std::to_string(diagnostic.range.start.line));
  }
  return found;
}

TEST(Layout, IsSpeltAsTheJavaScriptApiHasIt) {
  EXPECT_EQ(json::parse(FormatLayoutJson(LayoutOfModule(kEveryKind).layout)),
            json::parse(kEveryKindLayout));
  EXPECT_EQ(json::parse(FormatLayoutJson(ReadLayoutJson(kEveryKindLayout).layout)),
            json::parse(kEveryKindLayout));
}

TEST(Layout, OfOneEntryPointHasOnlyWhatThatUses) {
  const PipelineStage stage = {Program::Parse(kEveryKind), "c"};
  const PipelineLayout layout = GenerateLayout({&stage, 1}).layout;
  ASSERT_EQ(layout.bind_group_layouts.size(), 1U);
  EXPECT_THAT(layout.bind_group_layouts[0].entries,
              testing::ElementsAre(BindingLayout{2, BindingLayout::kCompute,
                                                 BindingLayout::Kind::kStorageBuffer, false, 4}));
}

TEST(Layout, TheCallerSaysWhatIsUnfilterableOrDynamic) {
  const LayoutOutput output = LayoutOfModule(kEveryKind, {{{2, 0}}, {{0, 1}, {0, 9}}});
  const auto& groups = output.layout.bind_group_layouts;
  EXPECT_TRUE(groups.at(0).entries[1].has_dynamic_offset);
  EXPECT_EQ(groups.at(2).entries[0].sample_type, BindingLayout::SampleType::kUnfilterableFloat);
  EXPECT_EQ(groups.at(2).entries[6].kind, BindingLayout::Kind::kNonFilteringSampler);
  for (const LayoutOptions& wrong : {LayoutOptions{{{2, 2}}}, LayoutOptions{{}, {{2, 0}}},
                                     LayoutOptions{{{2, 0}}, {}, output.layout}}) {
    EXPECT_EQ(LayoutOfModule(kEveryKind, wrong).diagnostics.at(0).code, "invalid-option");
  }
}

TEST(Layout, AModuleWhoseVertexStagesDisagreeHasNoVertexBuffers) {
  const LayoutOutput output = LayoutOfModule(R"(
    @vertex fn a(@location(0) x: f32) -> @builtin(position) vec4f { return vec4f(); }
    @vertex fn b(@location(0) x: i32) -> @builtin(position) vec4f { return vec4f(); })");
  EXPECT_TRUE(json::parse(FormatLayoutJson(output.layout)).at("vertexBuffers").is_null());
}

TEST(Layout, AGivenOneIsCheckedAtTheDeclarations) {
  const struct {
    const char* path;
    json value;
    const char* fault;
  } changes[] = {
      {"/bindGroupLayouts/0/entries/0/buffer/minBindingSize", 0, nullptr},
      {"/bindGroupLayouts/2/entries/6/sampler/type", "non-filtering", nullptr},
      {"/bindGroupLayouts/1", nullptr, nullptr},
      {"/vertexBuffers", nullptr, nullptr},
      {"/bindGroupLayouts/0/entries/0/buffer/minBindingSize", 8, "layout-mismatch:3"},
      {"/bindGroupLayouts/0/entries/0/visibility", 2, "layout-mismatch:3"},
      {"/bindGroupLayouts/0/entries/0/binding", 7, "layout-mismatch:3"},
      {"/bindGroupLayouts/0/entries/1/buffer/type", "storage", "layout-mismatch:4"},
      {"/bindGroupLayouts/2/entries/0/texture/sampleType", "unfilterable-float",
       "layout-mismatch:7"},
      {"/bindGroupLayouts/2/entries/4/storageTexture/access", "write-only", "layout-mismatch:11"},
      {"/immediateSize", 8, "layout-mismatch:16"},
      {"/immediateSize", 14, "invalid-layout:0"},
      {"/bindGroupLayouts/0/entries/0/visibility", 11, "invalid-layout:3"},
      {"/bindGroupLayouts/0/entries/1/binding", 0, "invalid-layout:3"},
      {"/bindGroupLayouts/0/entries/2/visibility", 7, "invalid-layout:5"},
      {"/bindGroupLayouts/2/entries/1/texture/sampleType", "float", "invalid-layout:8"},
      {"/bindGroupLayouts/2/entries/1/texture/viewDimension", "3d", "invalid-layout:8"},
      {"/bindGroupLayouts/2/entries/4/storageTexture/viewDimension", "cube", "invalid-layout:11"},
      {"/vertexBuffers/0/arrayStride", 14, "invalid-layout:0"},
      {"/vertexBuffers/0/arrayStride", 8, "invalid-layout:0"},
      {"/vertexBuffers/0/attributes/0/offset", 2, "invalid-layout:0"},
      {"/vertexBuffers/0/attributes/0/format", "float32", "vertex-attribute:17"},
      {"/vertexBuffers/0/attributes/0/shaderLocation", 1, "vertex-attribute:17"},
  };
  for (const auto& [path, value, fault] : changes) {
    SCOPED_TRACE(path + (" = " + value.dump()));
    json changed = json::parse(kEveryKindLayout);
    changed[json::json_pointer(path)] = value;
    const LayoutOutput output =
        LayoutOfModule(kEveryKind, {.layout = ReadLayoutJson(changed.dump()).layout});
    EXPECT_EQ(output.ok, fault == nullptr);
    if (fault != nullptr) {
      EXPECT_THAT(CodesAndLines(output), testing::Contains(fault));
    }
  }
}

TEST(Layout, LimitsAreCheckedAtTheFirstPlaceThatPassesThem) {
  const struct {
    Limit limit;
    int line;
  } limits[] = {{{"maxBindGroups", 2}, 7},
                {{"maxBindingsPerBindGroup", 8}, 15},
                {{"maxSampledTexturesPerShaderStage", 7}, 12},
                {{"maxSamplersPerShaderStage", 3}, 15},
                {{"maxStorageBuffersInFragmentStage", 1}, 5},
                {{"maxStorageTexturesPerShaderStage", 0}, 11},
                {{"maxUniformBuffersPerShaderStage", 1}, 12},
                {{"maxImmediateSize", 11}, 16},
                {{"maxVertexAttributes", 3}, 17},
                {{"maxComputeWorkgroupSizeX", 511}, 27}};
  for (const auto& [limit, line] : limits) {
    DeviceLimits device = {
        false,
        {{"maxComputeInvocationsPerWorkgroup", 512}, {"maxComputeWorkgroupSizeX", 512}, limit}};
    const LayoutOutput output = LayoutOfModule(kEveryKind, {.limits = device});
    ASSERT_EQ(output.diagnostics.size(), 1U) << limit.name;
    EXPECT_EQ(output.diagnostics[0].code, "pipeline-limit");
    EXPECT_EQ(output.diagnostics[0].range.start.line, line) << limit.name;
    EXPECT_THAT(output.diagnostics[0].message, HasSubstr(limit.name));
    ++device.limits.back().value;
    EXPECT_TRUE(LayoutOfModule(kEveryKind, {.limits = device}).ok) << limit.name;
  }
  const LayoutOutput misspelt =
      LayoutOfModule("", {.limits = DeviceLimits{false, {{"maxBindgroups", 1}}}});
  EXPECT_TRUE(misspelt.ok);
  EXPECT_EQ(misspelt.diagnostics.at(0).code, "unknown-limit");
  EXPECT_FALSE(
      LayoutOfModule(
          "@group(2000000000) @binding(0) var<uniform> u: f32; @fragment fn f() { _ = u; }")
          .ok);
}

TEST(Layout, OverridesNeedValuesOnlyToCheckLimits) {
  const Program program = Program::Parse(R"(override n: u32;
    var<workgroup> a: array<u32, n>;
    @compute @workgroup_size(1) fn main() { a[0] = 1; })");
  const LayoutOptions checked = {.limits = DeviceLimits{}};
  const OverrideValue many[] = {{"n", 5000}};
  EXPECT_TRUE(GenerateModuleLayout(program).ok);
  EXPECT_EQ(GenerateModuleLayout(program, {}, many).layout.required_limits.at(0).value, 20000U);
  EXPECT_THAT(CodesAndLines(GenerateModuleLayout(program, checked)),
              testing::ElementsAre("missing-override:1"));
  EXPECT_THAT(CodesAndLines(GenerateModuleLayout(program, checked, many)),
              testing::ElementsAre("pipeline-limit:2"));
}

TEST(Layout, CompatibilityModeHasMoreRules) {
  constexpr std::string_view kSource = R"(@group(0) @binding(0) var depth: texture_depth_2d;
    @group(0) @binding(1) var s: sampler;
    @group(0) @binding(2) var image: texture_storage_2d<rg32float, write>;
    @fragment fn main(
        @location(0) @interpolate(flat) a: u32,
        @location(1) @interpolate(linear) b: f32,
        @builtin(sample_index) i: u32) {
      _ = dpdxFine(textureLoad(depth, vec2u(), 0) + textureSample(depth, s, vec2f()));
      _ = textureDimensions(image);
    })";
  EXPECT_TRUE(LayoutOfModule(kSource, {.limits = DeviceLimits{}}).ok);
  std::vector<uint32_t> lines;
  for (const Diagnostic& diagnostic :
       LayoutOfModule(kSource, {.limits = DeviceLimits{true}}).diagnostics) {
    EXPECT_EQ(diagnostic.code, "compatibility-mode");
    lines.push_back(diagnostic.range.start.line);
  }
  EXPECT_THAT(lines, testing::UnorderedElementsAre(1, 1, 3, 4, 5, 6, 7));
}

TEST(LayoutJson, MembersThatAreLeftOutHaveWebGpusDefaults) {
  const LayoutOutput read = ReadLayoutJson(
      "\xEF\xBB\xBF"
      R"({"label": "x", "bindGroupLayouts": [{"entries": [
    {"binding": 1.0, "visibility": 1, "buffer": {}}, {"binding": 2, "visibility": 2, "texture": {}}]}],
    "vertexBuffers": [null, {"arrayStride": 0, "stepMode": "instance", "attributes": []}]})");
  EXPECT_THAT(read.layout.bind_group_layouts.at(0).entries,
              testing::ElementsAre(BindingLayout{1, 1},
                                   BindingLayout{2, 2, BindingLayout::Kind::kTexture}));
  EXPECT_EQ(read.layout.vertex_buffers.at(0).slot, 1U);
  EXPECT_EQ(json::parse(FormatLayoutJson(read.layout))["vertexBuffers"].dump(),
            R"([null,{"arrayStride":0,"attributes":[],"stepMode":"instance"}])");
}

TEST(LayoutJson, AFaultIsNamedByItsPath) {
  const auto with_entry = [](const std::string& entry) {
    return R"({"bindGroupLayouts": [{"entries": [{"visibility": 1, )" + entry + "}]}]}";
  };
  const std::pair<std::string, std::string> faults[] = {
      {"", "parse error"},
      {"[]", "the JSON must be an object"},
      {"{}", "needs 'bindGroupLayouts'"},
      {std::string("{\0}", 3), "UTF-16"},
      {"{\"label\": \"caf\xE9\"}", "Latin-1"},
      {std::string(100, '['), "nested too deeply"},
      {with_entry(R"("buffer": {})"), "'bindGroupLayouts[0].entries[0]' needs 'binding'"},
      {with_entry(R"("binding": -1, "buffer": {})"), "entries[0].binding' must be a whole number"},
      {with_entry(R"("binding": 0.5, "buffer": {})"), "must be a whole number"},
      {with_entry(R"("binding": 4294967296, "buffer": {})"), "is too large"},
      {with_entry(R"("binding": 0)"), "just one of"},
      {with_entry(R"("binding": 0, "buffer": {"typ": 1})"), "buffer.typ' is not a member"},
      {with_entry(R"("binding": 0, "sampler": {"type": "uniform"})"),
       "one of filtering, non-filtering"}};
  for (const auto& [text, words] : faults) {
    const LayoutOutput read = ReadLayoutJson(text);
    EXPECT_FALSE(read.ok);
    EXPECT_THAT(read.diagnostics.at(0).message, HasSubstr(words));
  }
}

TEST(LayoutJson, LimitsAreNumbersByName) {
  const LimitsFile read =
      ReadLimitsJson(R"({"featureLevel": "compatibility", "maxBindGroups": 6})");
  EXPECT_TRUE(read.ok && read.limits.compatibility);
  EXPECT_EQ(read.limits.limits.at(0).value, 6U);
  EXPECT_FALSE(ReadLimitsJson(R"({"maxBindGroups": true})").ok);
  EXPECT_FALSE(ReadLimitsJson("null").ok);
}

}  // namespace
}  // namespace umber
