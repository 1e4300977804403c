// SPDX-License-Identifier: Apache-2.0
//
// The parser at its limits, and on damaged input.
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "src/base/limits.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber {
namespace {

// A shader of any size: `open` and `close` are repeated, with a number in place of `#`.
struct Shape {
  std::string_view code;
  uint32_t most;
  std::string_view before, open, middle, close, after;

  std::string Of(uint32_t count) const {
    std::string source(before);
    for (uint32_t i = 0; i < count; ++i)
      source += absl::StrReplaceAll(std::string(open), {{"#", std::to_string(i)}});
    source += middle;
    for (uint32_t i = 0; i < count; ++i) source += close;
    return source.append(after);
  }
};

TEST(Parser, AcceptsUpToEachLimitAndNamesItBeyond) {
  const Shape shapes[] = {
      {"expression-nesting", limits::kExpressionNesting, "const a = ", "(", "1", ")", ";"},
      {"expression-nesting", limits::kExpressionNesting, "const a = ", "-", "1", "", ";"},
      {"expression-nesting", limits::kExpressionNesting, "const a = ", "abs(", "1", ")", ";"},
      {"expression-nesting", limits::kExpressionNesting, "const v = vec2(0); const a = ", "v[", "1",
       "]", ";"},
      {"expression-height", limits::kExpressionHeight - 1, "const a = ", "1 + ", "1", "", ";"},
      {"expression-height", limits::kExpressionHeight - 1, "const v = vec2(0); const a = v", ".yx",
       "", "", ";"},
      {"brace-nesting", limits::kBraceNesting, "fn f() ", "{", "", "}", ""},
      {"statement-depth", limits::kStatementDepth - 2, "fn f() { if true {}", " else if true {}",
       "", "", "}"},
      {"parameter-limit", limits::kParameters, "fn f(", "p#: i32,", "", "", ") {}"},
      {"member-limit", limits::kStructMembers, "struct S {", "m#: i32,", "", "", "}"},
      {"selector-limit", limits::kCaseSelectors - 1, "fn f() { switch 0 { case ", "#,", "default",
       "", "{} } }"},
      {"argument-limit", limits::kConstructorArguments, "const a = array(", "1,", "", "", ");"},
  };
  for (const Shape& shape : shapes) {
    SCOPED_TRACE(shape.Of(2));
    EXPECT_TRUE(Program::Parse(shape.Of(shape.most)).ok());
    for (const uint32_t count : {shape.most + 1, 50000U}) {
      const Program program = Program::Parse(shape.Of(count));
      ASSERT_EQ(program.diagnostics().size(), 1U);
      EXPECT_EQ(program.diagnostics()[0].code, shape.code);
    }
  }
}

TEST(Parser, TakesCommentsOfAnyDepthButNotTemplates) {
  EXPECT_TRUE(Program::Parse(Shape{"", 0, "", "/*", " ", "*/", ""}.Of(50000)).ok());
  const Program templates =
      Program::Parse(Shape{"", 0, "alias A = ", "array<", "i32", ">", ";"}.Of(50000));
  ASSERT_EQ(templates.diagnostics().size(), 1U);
  EXPECT_EQ(templates.diagnostics()[0].code, "expression-nesting");
}

TEST(Parser, RefusesASourcePastTheLimit) {
  std::string source(limits::kSourceBytes, ' ');
  EXPECT_TRUE(Program::Parse(source).ok());
  const Program program = Program::Parse(source += ' ');
  ASSERT_EQ(program.diagnostics().size(), 1U);
  EXPECT_EQ(program.diagnostics()[0].code, "source-size");
}

TEST(Parser, WordsAnUnknownAttributeAfterTheLastWarningShown) {
  const Shape rules = {"", 0, "", "diagnostic(off, rule#);", "@vertx fn f() {}", "", ""};
  const Program program = Program::Parse(rules.Of(limits::kDiagnostics + 7));
  const auto& diagnostics = program.diagnostics();
  ASSERT_EQ(diagnostics.size(), limits::kDiagnostics + 2);
  EXPECT_EQ(diagnostics[limits::kDiagnostics - 1].message, "'rule99' is not a diagnostic rule");
  EXPECT_EQ(diagnostics[limits::kDiagnostics].message,
            "'vertx' is not an attribute; did you mean 'vertex'?");
  EXPECT_TRUE(diagnostics.back().message.starts_with("7 more not shown"));
}

TEST(Parser, StopsAtAStrayCharacterPastTheLastErrorShown) {
  const Program program = Program::Parse(std::string(50000, '$'));
  ASSERT_EQ(program.diagnostics().size(), limits::kDiagnostics);
  EXPECT_EQ(program.diagnostics().back().code, "invalid-character");
}

TEST(Parser, OffersNoFixThatCutsANameShort) {
  for (const size_t size : {64U, 65U}) {
    const Program program = Program::Parse("float " + std::string(size, 'a') + ";");
    ASSERT_EQ(program.diagnostics().size(), 1U);
    EXPECT_EQ(program.diagnostics()[0].fix.has_value(), size == 64);
  }
}

// Whatever is still valid must print as a valid program, and print again the same.
TEST(Parser, SurvivesRandomEditsOfTokens) {
  const std::vector<std::string> original = absl::StrSplit(
      "enable f16 ; diagnostic ( off , a . b ) ; struct S { @ size ( 8 ) m : vec2 < i32 > , } "
      "alias T = array < S , 2 > ; @ id ( 0 ) override o = 1h ; const_assert 1 < 2 ; "
      "fn g ( p : ptr < function , i32 > ) -> i32 { return - * p ; } "
      "@ compute @ workgroup_size ( 1 ) fn f ( @ builtin ( local_invocation_index ) n : u32 ) { "
      "var t : T ; var i = 0 ; for ( ; i < 2 && true ; i ++ ) { t [ i ] . m . x += g ( & i ) ; "
      "continue ; } "
      "loop { workgroupBarrier ( ) ; continuing { break if i >> 1 > 0 ; } } while false { } "
      "switch n { case 1 , 2 : { break ; } default { _ = ( o ) ; } } if i == 0 { } else if false { "
      "} else { } }",
      ' ');
  std::mt19937 random(5);
  int valid = 0;
  for (int round = 0; round < 4000; ++round) {
    std::vector<std::string_view> tokens(original.begin(), original.end());
    for (auto edits = random() % 2 + 1; edits > 0; --edits) {
      const auto place = tokens.begin() + static_cast<ptrdiff_t>(random() % tokens.size());
      const std::string_view other = original[random() % original.size()];
      switch (random() % 3) {
        case 0: tokens.erase(place); break;
        case 1: tokens.insert(place, other); break;
        default: *place = other; break;
      }
    }
    std::string source;
    for (const std::string_view token : tokens)
      source.append(token).append(random() % 8 == 0 ? "\n" : " ");
    SCOPED_TRACE(source);
    const Program program = Program::Parse(source);
    for (const Diagnostic& diagnostic : program.diagnostics())
      ASSERT_NE(diagnostic.code, "internal-error");
    if (!program.ok()) continue;
    ++valid;
    Options options;
    options.target = Target::kWgsl;
    options.minify = round % 2 == 0;
    const std::string printed = Generate(program, options).text;
    ASSERT_FALSE(printed.empty());
    ASSERT_EQ(Generate(Program::Parse(printed), options).text, printed);
  }
  EXPECT_GT(valid, 10);
}

}  // namespace
}  // namespace umber
