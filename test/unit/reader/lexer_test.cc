// SPDX-License-Identifier: Apache-2.0
//
// The lexer's fast paths against plain statements of what they compute, and the source's encoding.
#include "src/reader/lexer.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "gtest/gtest.h"
#include "src/ast/names/symbol.h"
#include "src/reader/number.h"
#include "src/reader/scan.h"
#include "src/reader/text.h"
#include "umber/program.h"

namespace umber::reader {
namespace {

using namespace std::string_view_literals;

// The text of each token, with the delimiters of template lists as "<[" and "]>".
std::vector<std::string> Spellings(std::string_view source) {
  Arena arena;
  Diagnostics diagnostics;
  SourceMap sources(arena);
  const auto file = LoadFile({"", source}, kNowhere, sources, arena, diagnostics);
  if (!file) return {};
  const std::string_view text = file->text;
  ast::SymbolTable symbols(arena, text.size());
  Lexer lexer(symbols, false, nullptr, arena, diagnostics);
  lexer.Start(*file);
  std::vector<std::string> spellings;
  for (;;) {
    for (const Token& token : lexer.NextBatch()) {
      if (token.kind == TokenKind::kEnd) return spellings;
      std::string_view spelling = text.substr(token.span.begin, token.span.end - token.span.begin);
      if (IsWord(token.kind)) spelling = symbols.TextOf(static_cast<ast::Symbol>(token.payload));
      if (token.kind == TokenKind::kTemplateStart) spelling = "<[";
      if (token.kind == TokenKind::kTemplateEnd) spelling = "]>";
      spellings.emplace_back(spelling);
    }
  }
}

TEST(Lexer, DiscoversTemplateLists) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"a<b>", "a <[ b ]>"},
      {"a<b<c>>=d", "a <[ b <[ c ]> ]> = d"},
      {"a(b<c,d>(e))", "a ( b <[ c , d ]> ( e ) )"},
      {"a<b||c>d", "a < b || c > d"},
      {"a<(b&&c)>", "a <[ ( b && c ) ]>"},
      {"a[b<c]>d", "a [ b < c ] > d"},
      {"a<b<<c>", "a <[ b << c ]>"},
      {"a<b<=c>", "a <[ b <= c ]>"},
      {"a<(b>=c)>", "a <[ ( b >= c ) ]>"},
      {"a<b==c>", "a <[ b == c ]>"},
      {"a<b=c>d", "a < b = c > d"},
      {"a<b;c>d", "a < b ; c > d"},
      {"1f<a>b", "1f < a > b"},
      {"true<a>b", "true < a > b"},
      {"a/**/<b>>>=c", "a <[ b ]> >>= c"},
  };
  for (const auto& [source, expected] : cases) {
    std::string joined;
    for (const std::string& spelling : Spellings(source))
      joined += (joined.empty() ? "" : " ") + spelling;
    EXPECT_EQ(joined, expected);
  }
}

// The spec's algorithm, which follows every token. It marks `tokens` as `Spellings` does.
void DiscoverPlainly(std::vector<std::string>& tokens) {
  std::vector<std::pair<size_t, int>> pending;
  int depth = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (token == "<" && i > 0 && tokens[i - 1] == "a") {
      pending.emplace_back(i, depth);
    } else if (token == ">" && !pending.empty() && pending.back().second == depth) {
      tokens[pending.back().first] = "<[";
      tokens[i] = "]>";
      pending.pop_back();
    } else if (token == "(" || token == "[") {
      ++depth;
    } else if (token == ")" || token == "]" || token == "&&" || token == "||") {
      while (!pending.empty() && pending.back().second >= depth) pending.pop_back();
      if (token.size() == 1) --depth;
    } else if (token == "=" || token == "+=" || token == ";" || token == "{" || token == ":") {
      pending.clear();
    }
  }
}

TEST(Lexer, DiscoversTemplateListsAsTheSpecDoes) {
  constexpr std::string_view kCommon[] = {"a", "a", "<", ">", ",", "1"};
  constexpr std::string_view kOthers[] = {"(", ")",  "[",  "]", "(", ")", "&&", "||",   "+",
                                          "=", "+=", "==", ";", "{", ":", "<<", "true", "}"};
  std::mt19937 random(5);
  std::string source;
  std::vector<std::string> expected;
  for (int i = 0; i < 100000; ++i) {
    expected.emplace_back(random() % 4 != 0 ? kCommon[random() % std::size(kCommon)]
                                            : kOthers[random() % std::size(kOthers)]);
    source.append(expected.back()) += ' ';
  }
  DiscoverPlainly(expected);
  EXPECT_EQ(Spellings(source), expected);
}

TEST(Lexer, FindsRandomTokensAmongRandomBlankspace) {
  constexpr std::string_view kMarks[] = {";",       "(",     ")",  "{",  "}",   "->", "+=", "<<=",
                                         "&&",      "--",    "!=", "==", "/",   "*",  ".",  "@",
                                         "1.5e+3f", "0x1fu", ".5", "0",  "let", "_"};
  constexpr std::string_view kGaps[] = {
      " ",      "\t",          "\r\n",           "\n                    ", "\u0085",
      "\u200E", " // é /* \n", " // text\u2028", " /* a /* b **/ / * */"};
  constexpr std::string_view kLetters[] = {"a", "Z", "_", "9", "é", "朝", "𐰓"};
  std::mt19937 random(1);
  std::string source;
  std::vector<std::string> expected;
  for (int i = 0; i < 20000; ++i) {
    std::string token(kMarks[random() % std::size(kMarks)]);
    if (random() % 2 == 0) {
      const size_t letters = random() % 8 == 0 ? std::size(kLetters) : 4;
      token = "x";
      for (auto size = random() % 36; size > 0; --size) token += kLetters[random() % letters];
    }
    source.append(token).append(kGaps[random() % std::size(kGaps)]);
    expected.push_back(token);
  }
  EXPECT_EQ(Spellings(source), expected);
}

// Each byte at each place of a block that otherwise belongs to the run.
TEST(Lexer, ScansAlikeWithAndWithoutVectors) {
  for (const char fill : {'a', ' '}) {
    for (uint32_t place = 0; place < kBlockBytes; ++place) {
      for (int byte = 0; byte < 256; ++byte) {
        std::string block(kBlockBytes, fill);
        block[place] = static_cast<char>(byte);
        const char* text = block.data();
        ASSERT_EQ(Scan::IsPlain<1>(text), PortableScan::IsPlain<1>(text)) << byte;
        ASSERT_EQ(Scan::NameBytes(text), PortableScan::NameBytes(text)) << byte;
        ASSERT_EQ(Scan::Spaces(text), PortableScan::Spaces(text)) << byte;
        ASSERT_EQ(Scan::LineBytes(text), PortableScan::LineBytes(text)) << byte;
        ASSERT_EQ(Scan::CommentBytes(text), PortableScan::CommentBytes(text)) << byte;
      }
    }
  }
}

TEST(Lexer, FindsABadByteInAnyOfSeveralBlocks) {
  for (uint32_t place = 0; place < 8 * kBlockBytes; ++place) {
    for (const char byte : {'\0', '\x80', '\x7F'}) {
      std::string text(size_t{8} * kBlockBytes, 'a');
      text[place] = byte;
      ASSERT_EQ(Scan::IsPlain<8>(text.data()), byte == '\x7F') << place;
      ASSERT_EQ(PortableScan::IsPlain<8>(text.data()), byte == '\x7F') << place;
    }
  }
}

TEST(Lexer, ReadsShortLiteralsAsItDoesOthers) {
  for (const std::string digits : {"0", "00", "01", "7", "999999999", "4294967296", "1.", ".1",
                                   "01.5", "0.30000000000001", "9999999999999999."}) {
    for (const char* rest :
         {"", "u", "u8", "u_", "i", "f", "f0", "x1", "e1", ".", "u.", "_", "]", "é"}) {
      const std::string text = digits + rest;
      const Number number = ReadNumber(text.c_str());
      const Number expected = FinishNumber(text.c_str(), ReadDigits(text.c_str()));
      EXPECT_TRUE(number.end == expected.end && number.value == expected.value &&
                  number.type == expected.type && number.fault == expected.fault)
          << text;
    }
  }
}

// Near a tie between two values of f32, an estimate must give way to the exact conversion.
TEST(Lexer, RoundsLongLiteralsToF32ThroughTheNearestDouble) {
  std::mt19937 random(6);
  for (int i = 0; i < 30000; ++i) {
    const auto below = std::bit_cast<float>(static_cast<uint32_t>(random() % 0x7F7FFFFFU));
    const double step = double{std::nextafter(below, FLT_MAX)} - below;
    const double value =
        below + step * (i % 2 == 0 ? 0.5 : static_cast<double>(random() % 100) / 100);
    const int digits = static_cast<int>(random() % 24) + 8;
    const std::string text = i % 3 == 0 ? absl::StrFormat("%.*ff", digits + 20, value)
                                        : absl::StrFormat("%.*ef", digits, value);
    const Number number = ReadNumber(text.c_str());
    ASSERT_EQ(number.fault, NumberFault::kNone) << text;
    ASSERT_EQ(number.end, text.c_str() + text.size()) << text;
    ASSERT_EQ(number.value.AsFloat(), static_cast<float>(std::strtod(text.c_str(), nullptr)))
        << text;
  }
  EXPECT_EQ(ReadNumber("3.40282346638528859812e38f").fault, NumberFault::kNone);
  EXPECT_EQ(ReadNumber("3.40282346638529e38f").fault, NumberFault::kRange);
}

TEST(Lexer, ReadsDecimalFloatsAsTheCLibraryDoes) {
  std::mt19937_64 random(2);
  for (int i = 0; i < 50000; ++i) {
    std::string text;
    for (auto digits = random() % 24 + 1; digits > 0; --digits)
      text += static_cast<char>('0' + random() % 10);
    text.insert(random() % (text.size() + 1), ".");
    const int reach = i % 2 == 0 ? 25 : 340;
    if (i % 3 != 0)
      text += "e" + std::to_string(static_cast<int>(random() % 1000) % (2 * reach) - reach);
    const double expected = std::strtod(text.c_str(), nullptr);
    const Number number = ReadNumber(text.c_str());
    ASSERT_EQ(number.end, text.c_str() + text.size()) << text;
    ASSERT_EQ(number.fault, std::isinf(expected) ? NumberFault::kRange : NumberFault::kNone)
        << text;
    ASSERT_EQ(number.value.AsFloat(), expected) << text;
  }
}

TEST(Lexer, ReadsEveryKindOfHexadecimalFloatExactly) {
  std::mt19937_64 random(3);
  for (int i = 0; i < 20000; ++i) {
    const auto wide = std::bit_cast<double>(random() % 0x7FF0000000000000U);
    ASSERT_EQ(ReadNumber(absl::StrFormat("%a", wide).c_str()).value.AsFloat(), wide);
    const double single = std::bit_cast<float>(static_cast<uint32_t>(random() % 0x7F7FFFFFU));
    const Number exact = ReadNumber(absl::StrFormat("%af", single).c_str());
    ASSERT_EQ(exact.fault, NumberFault::kNone) << single;
    ASSERT_EQ(exact.value.AsFloat(), single);
    ASSERT_EQ(ReadNumber(absl::StrFormat("%af", std::nextafter(single, DBL_MAX)).c_str()).fault,
              NumberFault::kInexact);
  }
}

TEST(Lexer, ClassifiesIdentifierCharactersAsUnicode14Does) {
  EXPECT_EQ(IdentifierClassOf(U'é'), IdentifierClass::kStart);
  EXPECT_EQ(IdentifierClassOf(0x0301), IdentifierClass::kContinue);
  EXPECT_EQ(IdentifierClassOf(0x1F600), IdentifierClass::kNone);
  EXPECT_EQ(IdentifierClassOf(0x10570), IdentifierClass::kStart);  // New in 14.
  EXPECT_EQ(IdentifierClassOf(0x11F04), IdentifierClass::kNone);   // New in 15.
  EXPECT_EQ(IdentifierClassOf(0x10FFFF), IdentifierClass::kNone);
}

TEST(Lexer, InternsEachNameOnce) {
  Arena arena;
  ast::SymbolTable symbols(arena, 0);
  std::map<std::string, ast::Symbol> known;
  std::mt19937 random(4);
  for (int i = 0; i < 30000; ++i) {
    const std::string name = std::string(random() % 30 + 1, 'n') + std::to_string(random() % 300);
    const auto [entry, is_new] = known.try_emplace(name, static_cast<ast::Symbol>(symbols.size()));
    ASSERT_EQ(symbols.Find(name), is_new ? ast::Symbol::kNone : entry->second);
    ASSERT_EQ(symbols.Intern(entry->first).symbol, entry->second);
  }
  for (const ast::Predeclared& row : ast::AllPredeclared())
    EXPECT_EQ(symbols.Intern(row.name).predeclared, &row) << row.name;
}

TEST(Lexer, NamesTheEncodingThatItRefuses) {
  struct Case {
    std::string_view source, code, part;
  };
  const Case cases[] = {
      {"\xEF\xBB\xBF;", "byte-order-mark", "byte order mark"},
      {"\xFF\xFE;\0"sv, "encoding", "UTF-16"},
      {"f\0n\0"sv, "encoding", "UTF-16"},
      {"\0f\0n"sv, "encoding", "UTF-16"},
      {"\xFF\xFE\0\0"sv, "encoding", "UTF-32"},
      {"// a comment of more than a block: caf\xE9\n", "encoding", "Latin-1"},
      {"// \xED\xA0\x80", "encoding", "0xED"},
      {"// \xC0\x80", "encoding", "0xC0"},
      {"// \xE2\x80", "encoding", "0xE2"},
      {"/* a\0 */"sv, "null-character", "null"},
      {"const\u00A0a = 1;", "invalid-character", "U+00A0"},
  };
  for (const Case& each : cases) {
    const Program program = Program::Parse(each.source);
    ASSERT_EQ(program.diagnostics().size(), 1U) << each.part;
    EXPECT_EQ(program.diagnostics()[0].code, each.code);
    EXPECT_NE(program.diagnostics()[0].message.find(each.part), std::string::npos) << each.part;
  }
}

}  // namespace
}  // namespace umber::reader
