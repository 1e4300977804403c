// SPDX-License-Identifier: Apache-2.0
//
// Every question about a shader that is cut off after a token, as it is while someone types it.
// With $UMBER_THOROUGH, the sample shaders are cut after each token, and the others more often.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "src/query/source.h"
#include "test/support/paths.h"
#include "umber/format.h"
#include "umber/generate.h"
#include "umber/lint.h"
#include "umber/query.h"

namespace umber::query {
namespace {

bool IsThorough() { return std::getenv("UMBER_THOROUGH") != nullptr; }

void AskEverything(const std::string& path, std::string_view text) {
  Session session({}, {.link = {.features = {{"A"}}}});
  ASSERT_TRUE(session.SetText(path, text));
  const auto end = static_cast<uint32_t>(text.size());
  const auto expect_within = [&](const auto& answer) {
    EXPECT_TRUE(answer.ok);
    for (const auto& item : answer.items) {
      EXPECT_LE(item.place.begin, item.place.end);
      EXPECT_LE(item.place.end, end);
    }
  };

  const Program program = session.Check(path);
  EXPECT_TRUE(program.ok() || !program.diagnostics().empty());
  const Formatted formatted = FormatSource({path, text});
  for (const Diagnostic& error : formatted.diagnostics) EXPECT_NE(error.code, "internal-error");
  if (program.ok()) {
    const std::string all = "all";
    EXPECT_TRUE(Lint(program, {&all, 1}).ok);
    EXPECT_TRUE(formatted.ok);
    Options options;
    options.target = umber::Target::kWgsl;
    const Output output = Generate(program, options);
    EXPECT_TRUE(output.ok || !output.diagnostics.empty());
  }
  EXPECT_TRUE(session.InactiveCode(path).ok);
  expect_within(session.InferredTypes(path));
  expect_within(session.Names(path));
  expect_within(session.Outline(path));
  expect_within(session.ProjectOutline(path));
  for (const uint32_t offset : {end, end / 2}) {
    expect_within(session.Hover(path, offset));
    expect_within(session.Complete(path, offset));
    expect_within(session.Definitions(path, offset));
    expect_within(session.References(path, offset));
    EXPECT_TRUE(session.Signatures(path, offset).ok);
    const Answer<Place> renamed = session.Rename(path, offset, "renamed");
    EXPECT_TRUE(renamed.ok || renamed.diagnostics.at(0).code == "invalid-edit");
  }
}

// Asks about `count` prefixes that are spread evenly, or all if there are fewer.
void AskAboutPrefixes(const std::string& name, const std::string& text, size_t count) {
  const Source whole("", text);
  const size_t tokens = whole.tokens.size();
  ASSERT_GT(tokens, 0U);
  count = std::min(count, tokens);
  for (size_t i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    const uint32_t end = whole.tokens[(i + 1) * tokens / count - 1].span.end;
    SCOPED_TRACE(name + " up to byte " + std::to_string(end));
    for (const char* path : {"app/main.wgsl", "app/main.wesl"})
      AskEverything(path, std::string_view(text).substr(0, end));
  }
}

void AskAboutFolder(const std::string& folder, size_t most_bytes, size_t count) {
  size_t shaders = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".wgsl" || entry.file_size() > most_bytes) continue;
    std::stringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    AskAboutPrefixes(entry.path().string(), text.str(), count);
    ++shaders;
  }
  EXPECT_GT(shaders, 0U) << folder;
}

TEST(PrefixesTest, OfTheSampleShaders) {
  AskAboutFolder(test::ProjectPath("samples/shaders"), SIZE_MAX, IsThorough() ? SIZE_MAX : 7);
}

TEST(PrefixesTest, OfTheBenchmarkShaders) {
  const std::string folder = test::SharedPath("corpus/benchmark");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "../shared is absent";
  AskAboutFolder(folder, IsThorough() ? SIZE_MAX : 8000, IsThorough() ? 25 : 2);
}

TEST(PrefixesTest, OfWesl) {
  AskAboutPrefixes("WESL", R"(@!wildcardable;
    import package::{main::S as T, b::*};
    @if(A && !B) public import super::main::g as h;
    enable f16;
    @if(A) { struct S { @if(A) a: f32, b: vec2h } } @else { alias S = u32; }
    private fn g(@if(A) s: T) -> f32 {
      @if(A) { var x = s.a; } @elif(B) { var x = package::main::k; }
      switch 1 { @if(A) case 1, 2: { x++; } default {} }
      loop { @if(A) continuing { @if(A) break if true; } }
      return x;
    })",
                   IsThorough() ? SIZE_MAX : 40);
}

}  // namespace
}  // namespace umber::query
