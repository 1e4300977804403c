// SPDX-License-Identifier: Apache-2.0
//
// Properties of the literals and names that the text targets share.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "src/base/float_text.h"
#include "src/base/limits.h"
#include "src/writer/text/buffer.h"
#include "src/writer/text/names.h"

namespace umber::writer::text {
namespace {

std::string Literal(float value) {
  Arena arena;
  Buffer buffer(arena, 8);
  return std::string((buffer << value).view());
}

TEST(TextLiteral, IsShortAndHasAPoint) {
  EXPECT_EQ(Literal(1), "1.0");
  EXPECT_EQ(Literal(-0.0F), "-0.0");
  EXPECT_EQ(Literal(0.1F), "0.1");
  EXPECT_EQ(Literal(1e30F), "1.0e+30");
  EXPECT_EQ(Literal(33554432), "33554432.0");
}

TEST(TextLiteral, ReadsBackExactlyEvenByWayOfADouble) {
  std::mt19937 random(1);
  std::vector<uint32_t> patterns = {1, 0x007fffff, 0x00800000, 0x15ae43fd, 0x7f7fffff};
  for (int i = 0; i < 20000; ++i) patterns.push_back(static_cast<uint32_t>(random()));
  for (const uint32_t bits : patterns) {
    if (!std::isfinite(std::bit_cast<float>(bits))) continue;
    const std::string text = Literal(std::bit_cast<float>(bits));
    const auto rounded_twice = static_cast<float>(std::strtod(text.c_str(), nullptr));
    ASSERT_EQ(std::bit_cast<uint32_t>(std::strtof(text.c_str(), nullptr)), bits) << text;
    ASSERT_EQ(std::bit_cast<uint32_t>(rounded_twice), bits) << text;
  }
}

TEST(TextLiteral, HasTheShortestDigitsWhereItFindsThemItself) {
  std::mt19937 random(1);
  std::vector<float> values = {0.001F, 2097152.25F, 2097152.75F, 8388607.5F};
  for (int exponent = -9; exponent < 0; ++exponent) values.push_back(std::ldexp(1.0F, exponent));
  for (int i = 1; i < 2000; ++i) values.push_back(static_cast<float>(i) / 1000);
  std::uniform_int_distribution<uint32_t> bits(std::bit_cast<uint32_t>(0.001F),
                                               std::bit_cast<uint32_t>(0x1p23F));
  for (int i = 0; i < 20000; ++i) values.push_back(std::bit_cast<float>(bits(random)));
  for (const float value : values) {
    if (value == std::floor(value)) continue;
    FloatText expected;
    ASSERT_EQ(Literal(value), SpellShortest(value, expected));
  }
}

TEST(TextBuffer, KeepsWhatWasTakenAndGrowsUnderSnippetsOfAnySize) {
  Arena arena;
  Buffer buffer(arena, 8);
  const std::string_view taken = (buffer << "first").Take();
  std::string expected;
  for (size_t size = 1; size < 3 * Snippet::kPadded; ++size) {
    const std::string piece(size, static_cast<char>('a' + size % 26));
    buffer << Snippet::Copy(arena, piece) << uint64_t{size};
    expected += piece + std::to_string(size);
  }
  EXPECT_EQ(buffer.view(), expected);
  EXPECT_EQ(taken, "first");
}

TEST(TextBuffer, StopsAtTheOutputLimit) {
  Arena arena;
  Buffer buffer(arena, 8);
  buffer << 'x';
  EXPECT_EQ(arena.Run([&] { buffer.Extend(limits::kOutputBytes); }), Failure::kOutputSize);
}

// Names are pieced together from what might fool a scheme of suffixes.
TEST(TextNames, NeverCollideAndAreLegalEverywhere) {
  const char* const pieces[] = {"a", "A", "_", "1", "2", "_T", "v", "gl", "GL_", "é", "webgl"};
  std::mt19937 random(1);
  Arena arena;
  constexpr uint32_t kCount = 5000;
  Names names(arena, kCount, false);
  std::map<std::string_view, size_t> symbols;
  names.Reserve("a_");
  std::set<std::string_view> given = {"a_"};
  for (uint32_t i = 0; i < kCount; ++i) {
    std::string_view text;
    for (auto count = 1 + random() % 4; count != 0; --count) {
      text = arena.Concatenate({text, pieces[random() % std::size(pieces)]});
    }
    const auto symbol = static_cast<ast::Symbol>(symbols.emplace(text, i).first->second);
    const ast::StructDeclaration written = {
        {.generated = i % 5 == 0, .symbol = symbol, .name = text}};
    ast::Struct type;
    type.name = text;
    type.declaration = &written;
    const std::string_view name = i % 3 == 0 ? names.NewType(type) : names.New(written);
    ASSERT_TRUE(given.insert(name).second) << name;
    const std::string_view stem = name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
    ASSERT_TRUE(IsPlainName(stem)) << name;
  }
}

TEST(TextNames, AreFreeAgainAfterTheirScope) {
  Arena arena;
  Names names(arena, 3, false);
  const auto name = [&](ast::Declaration declaration) -> std::string_view {
    declaration.symbol = static_cast<ast::Symbol>(declaration.name == "count" ? 1 : 2);
    return names.New(declaration);
  };
  const size_t scope = names.EnterScope();
  EXPECT_EQ(name({.name = "count"}), "count_");
  EXPECT_EQ(name({.name = "count"}), "count_1");
  EXPECT_EQ(name({.module_scope = true, .name = "total"}), "total_");
  names.LeaveScope(scope);
  EXPECT_EQ(name({.name = "count"}), "count_");
  EXPECT_EQ(name({.name = "total"}), "total_2");
}

}  // namespace
}  // namespace umber::writer::text
