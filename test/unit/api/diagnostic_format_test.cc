// SPDX-License-Identifier: Apache-2.0
#include <gtest/gtest.h>

#include <random>

#include "src/base/json_writer.h"
#include "src/base/utf8.h"
#include "umber/diagnostic.h"

namespace umber {
namespace {

Range RangeOnFirstLine(size_t start, size_t end) {
  return {{.line = 1, .column = 1, .offset = static_cast<uint32_t>(start)},
          {.line = 1, .column = 1, .offset = static_cast<uint32_t>(end)}};
}

// The excerpt and the carets for the first `marked` in `source`.
std::string ExcerptFor(std::string_view source, std::string_view marked) {
  const size_t start = marked.empty() ? source.size() : source.find(marked);
  const Diagnostic diagnostic = {.range = RangeOnFirstLine(start, start + marked.size())};
  const std::string text = FormatDiagnostics({&diagnostic, 1}, "f", source);
  return text.substr(text.find('\n') + 1);
}

TEST(FormatDiagnostics, PutsCaretsUnderTheRange) {
  EXPECT_EQ(ExcerptFor("one\nlet bad;\r\nthree", "bad"), "let bad;\n    ^^^\n");
  EXPECT_EQ(ExcerptFor("\ta\tbad", "bad"), "    a   bad\n        ^^^\n");
  EXPECT_EQ(ExcerptFor("é 漢字 bad", "bad"), "é 漢字 bad\n       ^^^\n");
  EXPECT_EQ(ExcerptFor("e\u0301 😀 漢字", "漢字"), "e\u0301 😀 漢字\n     ^^^^\n");
  EXPECT_EQ(ExcerptFor("a\u2028bad\u0085b", "bad"), "bad\n^^^\n");
  EXPECT_EQ(ExcerptFor("a { b\nc }", "{ b\nc }"), "a { b\n  ^^^\n");
  EXPECT_EQ(ExcerptFor("end", ""), "end\n   ^\n");
  EXPECT_EQ(ExcerptFor("", ""), "\n^\n");
}

TEST(FormatDiagnostics, ClipsHugeLines) {
  const std::string line = std::string(100000, 'a') + "bad" + std::string(100000, 'c');
  EXPECT_EQ(ExcerptFor(line, "bad"), "..." + std::string(120, 'a') + "bad" + std::string(157, 'c') +
                                         "...\n" + std::string(123, ' ') + "^^^\n");
}

TEST(FormatDiagnostics, PrintsHeadingsAndNotes) {
  const Diagnostic diagnostic = {Severity::kWarning,
                                 "some-code",
                                 "first\nsecond",
                                 RangeOnFirstLine(0, 1),
                                 {{"elsewhere", {}}}};
  EXPECT_EQ(FormatDiagnostics({&diagnostic, 1}, "f.wgsl", "x"),
            "f.wgsl:1:1: warning: first\n  second [some-code]\nx\n^\nf.wgsl: note: elsewhere\n");
}

TEST(FormatDiagnostics, WritesNotesAndFixesAsJson) {
  const Diagnostic diagnostic = {Severity::kInfo,
                                 "c",
                                 "m",
                                 {},
                                 {{"n", RangeOnFirstLine(1, 2)}},
                                 Fix{RangeOnFirstLine(3, 4), "r"}};
  std::string json = FormatDiagnostics({&diagnostic, 1}, "f", "", DiagnosticStyle::kJson);
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n' || c == '"'; });
  EXPECT_EQ(json,
            "[{severity:info,code:c,message:m,file:f,"
            "range:{start:{line:0,column:0,offset:0},end:{line:0,column:0,offset:0}},"
            "notes:[{message:n,"
            "range:{start:{line:1,column:1,offset:1},end:{line:1,column:1,offset:2}}}],"
            "fix:{replacement:r,"
            "range:{start:{line:1,column:1,offset:3},end:{line:1,column:1,offset:4}}}}]");
}

TEST(FormatDiagnostics, NeverEchoesControlCharactersOrBrokenText) {
  constexpr std::string_view kPieces[] = {
      "a",    "\x1B",     "\r",   "\n",           "\t",   {"\0", 1}, "\xC2",
      "\x9B", "\xE2\x80", "\xAE", "\xED\xA0\x80", "\xF0", "漢",      "\""};
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    for (size_t n = random() % 200; n > 0; --n) text += kPieces[random() % std::size(kPieces)];
    const Diagnostic diagnostic = {
        .message = text, .range = RangeOnFirstLine(random() % (text.size() + 2), random() % 400)};
    const auto style = round % 2 == 0 ? DiagnosticStyle::kPlain : DiagnosticStyle::kJson;
    const std::string output = FormatDiagnostics({&diagnostic, 1}, text, text, style);
    for (std::string_view rest = output; !rest.empty();) {
      const Utf8Character c = DecodeUtf8(rest);
      ASSERT_TRUE(c.valid && (c.code_point == '\n' || !IsControlCharacter(c.code_point))) << round;
      rest.remove_prefix(c.size);
    }
  }
}

TEST(JsonWriter, NestsAndEscapes) {
  JsonWriter json;
  json.BeginObject().Member("a\"", "\\\n\x01\xFFé").Key("b").BeginArray();
  json.Value(-0.0).Value(1e30).Value(-3).Value(true).Null().BeginObject().EndObject();
  EXPECT_EQ(json.EndArray().EndObject().Take(), R"({
  "a\"": "\\\n\u0001\ufffdé",
  "b": [
    -0.0,
    1e+30,
    -3,
    true,
    null,
    {}
  ]
}
)");
}

}  // namespace
}  // namespace umber
