// SPDX-License-Identifier: Apache-2.0

#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "umber/named_options.h"
#include "umber/version.h"

namespace umber {
namespace {

std::string KeyOf(const std::vector<SourceFile>& files, const ParseOptions& parse_options = {},
                  const Options& options = {}) {
  return CacheKey(files, parse_options, options);
}

TEST(CacheKey, DiffersWithAllThatChangesTheCode) {
  const std::vector<SourceFile> files = {{"a", "bc"}};
  const std::vector<std::string> keys = {
      KeyOf(files),
      KeyOf({{"ab", "c"}}),
      KeyOf({{"a", "b"}, {"", "c"}}),
      KeyOf({{"a", "b"}, {"c", ""}}),
      KeyOf(files, {ExtensionSet::Default().Remove(Extension::kUniformBufferStandardLayout)}),
      KeyOf(files, {ExtensionSet::All()}),
      KeyOf(files, {.memory_budget = 1}),
      KeyOf(files, {}, {.overrides = {{"x", 0.0}}}),
      KeyOf(files, {}, {.overrides = {{"x", -0.0}}}),
      KeyOf(files, {}, {.overrides = {{"x", 0.1}}}),
      KeyOf(files, {}, {.overrides = {{"x", 0.10000000000000002}}}),
      KeyOf(files, {}, {.device = Device{}}),
      KeyOf(files, {}, {.device = Device{.driver = {1}}}),
      KeyOf(files, {}, {.workarounds = {"none"}}),
  };
  EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), keys.size());
  EXPECT_EQ(KeyOf(files), keys[0]);
  EXPECT_NE(keys[0].find(LibraryVersion()), std::string::npos);
}

}  // namespace
}  // namespace umber
