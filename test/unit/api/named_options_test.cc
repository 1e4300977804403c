// SPDX-License-Identifier: Apache-2.0
#include "umber/named_options.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "umber/options_file.h"

namespace umber {
namespace {

constexpr std::pair<const char*, const char*> kSampleSettings[] = {
    {"target", "hlsl-fxc"},
    {"entry_point", "a \"b\""},
    {"overrides", "7=-0.0,gain=1e+30"},
    {"overrides.gain", "2.5"},
    {"bindings.0.target.binding", "4"},
    {"bindings.1.source.group", "1"},
    {"hidden_values.0.kind", "vertex-buffer-size"},
    {"immediate_binding.group", "2"},
    {"vertex_buffers.0.attributes.0.format", "float32x3"},
    {"bgra_locations", "0,2"},
    {"sample_mask", "0xF"},
    {"minify", "true"},
    {"hlsl_shader_model", "6_2"},
    {"glsl_version", "300es"},
    {"combined_samplers.0.sampler.binding", "3"},
};

Options SampleOptions() {
  Options options;
  for (const auto& [path, value] : kSampleSettings) {
    EXPECT_EQ(SetOption(options, path, value), std::nullopt);
  }
  return options;
}

TEST(NamedOptions, SetsEachKindOfField) {
  const Options options = SampleOptions();
  EXPECT_EQ(options.target, Target::kHlslFxc);
  ASSERT_EQ(options.overrides.size(), 2U);
  EXPECT_TRUE(std::signbit(options.overrides[0].value));
  EXPECT_EQ(options.overrides[1].value, 2.5);
  EXPECT_EQ(options.bindings.at(0).target, (BindingPoint{0, 4}));
  EXPECT_EQ(options.bindings.at(1).source, (BindingPoint{1, 0}));
  EXPECT_EQ(options.hidden_values.at(0).kind, HiddenKind::kVertexBufferSize);
  EXPECT_EQ(options.immediate_binding, (BindingPoint{2, 0}));
  EXPECT_EQ(options.vertex_buffers.at(0).attributes.at(0).format, "float32x3");
  EXPECT_EQ(options.bgra_locations, (std::vector<uint32_t>{0, 2}));
  EXPECT_EQ(options.sample_mask, 15U);
  EXPECT_EQ(options.hlsl_shader_model, (Version{6, 2}));
  EXPECT_EQ(options.glsl_version, 300U);
}

TEST(NamedOptions, ARefusedSettingChangesNothing) {
  constexpr std::pair<const char*, const char*> kWrong[] = {
      {"", ""},
      {"nonsense", "1"},
      {"minify.more", "true"},
      {"minify", "yes"},
      {"target", "dxil"},
      {"immediate_size", "4294967296"},
      {"immediate_size", "4 "},
      {"msl_version", "3"},
      {"bindings", "1"},
      {"bindings.3.source.group", "1"},
      {"bindings.2.source.grop", "1"},
      {"bindings.0.source", "1"},
      {"bgra_locations", "1,x"},
      {"overrides", "a=1,b"},
      {"overrides.a", "1.5f"},
  };
  Options options = SampleOptions();
  const std::string before = OptionsToJson(options);
  for (const auto& [path, value] : kWrong) {
    EXPECT_NE(SetOption(options, path, value), std::nullopt) << path << '=' << value;
    EXPECT_EQ(OptionsToJson(options), before) << path << '=' << value;
  }
}

TEST(NamedOptions, JsonReadsBack) {
  const std::string json = OptionsToJson(SampleOptions());
  EXPECT_EQ(OptionsToJson(ReadOptionsJson(json).options), json);
}

TEST(NamedOptions, EachSettingChangesTheHash) {
  Options options;
  std::set<uint64_t> hashes = {HashOptions(options)};
  const auto set = [&](std::string_view path, std::string_view value) {
    ASSERT_EQ(SetOption(options, path, value), std::nullopt);
    EXPECT_TRUE(hashes.insert(HashOptions(options)).second) << path;
  };
  for (const auto& [path, value] : kSampleSettings) set(path, value);
  EXPECT_EQ(HashOptions(options), HashOptions(SampleOptions()));
  for (const OptionInfo& option : ListOptions()) {
    if (option.kind == OptionInfo::Kind::kSwitch && option.name != "minify")
      set(option.name, "true");
  }
}

TEST(NamedOptions, NamesExtensions) {
  EXPECT_EQ(ExtensionName(Extension::kF16), "f16");
  EXPECT_EQ(FindExtension("swizzle_assignment"), Extension::kSwizzleAssignment);
  EXPECT_EQ(FindExtension("f17"), std::nullopt);
}

}  // namespace
}  // namespace umber
