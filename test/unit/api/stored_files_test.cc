// SPDX-License-Identifier: Apache-2.0
//
// The files in test/stored are in the formats that were released, and are never rewritten. Later
// releases may add keys to JSON, and must keep all that is there.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "test/harness/system.h"
#include "test/support/paths.h"
#include "umber/named_options.h"
#include "umber/options_file.h"
#include "umber/reflection.h"

namespace umber {
namespace {

std::string Stored(const std::string& name) {
  return test::ReadFile(test::ProjectPath("test/stored/" + name)).value();
}

void ExpectOnlyKeysAdded(const std::string& stored, const std::string& written) {
  using nlohmann::json;
  for (const json& change : json::diff(json::parse(stored), json::parse(written))) {
    const bool appends = change["path"].get<std::string>().ends_with("/-");
    EXPECT_TRUE(change["op"] == "add" && !appends) << change;
  }
}

TEST(StoredFiles, OptionsFile1OpensWhole) {
  const OptionsFile file = ReadOptionsJson(Stored("options-1.json"));
  ASSERT_TRUE(file.ok);
  ExpectOnlyKeysAdded(Stored("options-1.json"), OptionsToJson(file.options));
}

TEST(StoredFiles, ReflectionJson1IsStillWritten) {
  const Program program = Program::Parse(Stored("scene.wgsl"));
  Options options = {.target = Target::kHlsl, .overrides = {{"gain", 2}}};
  std::vector<Output> outputs;
  for (const EntryPoint& entry_point : program.entry_points()) {
    options.entry_point = entry_point.name;
    outputs.push_back(Generate(program, options));
  }
  ExpectOnlyKeysAdded(Stored("reflection-1.json"), FormatReflectionJson(Reflect(program), outputs));
}

// The stored map lacks the lines that declare the kernel and the constants of its size.
TEST(StoredFiles, DescriptorMap1IsStillWritten) {
  EXPECT_THAT(FormatDescriptorMap(Reflect(Program::Parse(Stored("scene.wgsl")))),
              testing::HasSubstr("\n" + Stored("descriptor-map-1.csv")));
}

}  // namespace
}  // namespace umber
