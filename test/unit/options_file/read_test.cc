// SPDX-License-Identifier: Apache-2.0
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "umber/named_options.h"
#include "umber/options_file.h"
#include "umber/umber_c.h"

namespace umber {
namespace {

TEST(OptionsFile, ReadsWhatBelongsToParsing) {
  const OptionsFile file =
      ReadOptionsJson(R"({"allowed_extensions": ["f16", "subgroups"], "memory_budget": 4096})");
  ASSERT_TRUE(file.ok);
  EXPECT_FALSE(file.has_target);
  EXPECT_EQ(file.parse_options.allowed_extensions,
            ExtensionSet().Add(Extension::kF16).Add(Extension::kSubgroups));
  EXPECT_EQ(file.parse_options.memory_budget, 4096U);
  EXPECT_EQ(ReadOptionsJson(R"({"allowed_extensions": []})").parse_options.allowed_extensions,
            ExtensionSet());
  EXPECT_EQ(ReadOptionsJson("{}").parse_options.allowed_extensions,
            ParseOptions().allowed_extensions);
}

TEST(OptionsFile, ReadsEachKindOfValue) {
  const OptionsFile file = ReadOptionsJson(R"({
    "target": "spirv", "msl_version": 3.0, "glsl_version": 450, "glsl_desktop": false,
    "overrides": {"b": -2, "a": true, "c": 1e30, "b": -3}, "sample_mask": null,
    "hidden_values": [{}, {"offset": 4}], "bgra_locations": [1, 2], "bgra_locations": [3]
  })");
  ASSERT_TRUE(file.ok);
  EXPECT_TRUE(file.has_target);
  EXPECT_EQ(OptionsToJson(file.options),
            OptionsToJson({.overrides = {{"b", -3}, {"a", 1}, {"c", 1e30}},
                           .hidden_values = {{}, {.offset = 4}},
                           .bgra_locations = {3},
                           .msl_version = {3, 0},
                           .glsl_desktop = true,
                           .glsl_version = 450}));
}

TEST(OptionsFile, NamesTheFaultAndKeepsTheDefaults) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "parse error at line 1"},
      {"7", "expected a JSON object"},
      {"[{}]", "expected a JSON object"},
      {"{} {}", "parse error at line 1"},
      {R"({"minify": true, "nonsense": 1})", "unknown option 'nonsense'"},
      {R"({"allowed_extensions": ["f17"]})", "'f17'"},
      {R"({"immediate_size": -1})", "'-1'"},
      {"{\"file_name\": \"caf\xE9\"}", "Latin-1"},
      {std::string("{\0}\0", 4), "UTF-16"},
      {R"({"bindings":)" + std::string(100000, '['), "too deeply"},
      {R"({"overrides": {")" + std::string(1000, 'a') + R"(": [1, 2]}})", "unknown option"},
  };
  for (const auto& [json, cause] : cases) {
    const OptionsFile file = ReadOptionsJson(json);
    EXPECT_FALSE(file.ok) << cause;
    ASSERT_EQ(file.diagnostics.size(), 1U) << cause;
    EXPECT_EQ(file.diagnostics[0].code, "invalid-option");
    EXPECT_THAT(file.diagnostics[0].message, testing::HasSubstr(cause));
    EXPECT_EQ(HashOptions(file.options), HashOptions({}));
  }
}

TEST(OptionsFile, ReplacesTheOptionsOfCOrChangesNothing) {
  UmberOptions* options = umber_options_create();
  const auto read = [&](std::string_view json) {
    return umber_options_read_json(options, json.data(), json.size());
  };
  for (const char* key : {"a", "b", "c"}) umber_options_set_override(options, key, 1);
  EXPECT_EQ(read(R"({"overrides": {"b": 2}, "allowed_extensions": []})"), nullptr);
  EXPECT_STREQ(read(R"({"minify": true, "nonsense": 1})"), "unknown option 'nonsense'");
  umber_options_set_override(options, "a", 3);
  EXPECT_EQ(umber_options_hash(options), HashOptions({.overrides = {{"b", 2}, {"a", 3}}}));
  UmberProgram* program = umber_program_parse("enable f16;", 11, options);
  EXPECT_FALSE(umber_program_ok(program));
  umber_program_release(program);
  umber_options_release(options);
}

}  // namespace
}  // namespace umber
