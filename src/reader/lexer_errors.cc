// SPDX-License-Identifier: Apache-2.0
//
// What the lexer does with text that is rare or wrong.
#include <cstddef>
#include <cstring>
#include <string_view>

#include "src/base/inlining.h"
#include "src/base/line_break.h"
#include "src/base/utf8.h"
#include "src/reader/lexer.h"
#include "src/reader/scan.h"
#include "src/reader/text.h"

namespace umber::reader {

using enum TokenKind;

UMBER_NOINLINE const char* Lexer::ReadUnusual(const char* text, Token& token) {
  if (has_placeholders_ && *text == '$' && IsDigit(text[1])) return ReadPlaceholder(text, token);
  const Utf8Character character = CharacterAt(text);
  if (IdentifierClassOf(character.code_point) == IdentifierClass::kStart) {
    return ReadLongWord(text, token);
  }
  const char* end = text + character.size;
  token.kind = kHalt;
  if (IsWideBlankspace(character.code_point)) return end;
  if (diagnostics_.full()) {
    skipped_text_ = true;
    return text + std::strlen(text);
  }
  if (*text == '#') return SkipPreprocessorLine(text);

  if (*text == '"' || *text == '\'') {
    while (*end != *text && *end != '\n' && *end != 0) ++end;
    if (*end == *text) ++end;
    diagnostics_.Error(SpanOf(text, end), "invalid-character", "WGSL has no strings or characters");
  } else if (character.code_point > ' ' && character.code_point < 0x7F) {
    diagnostics_.Error(SpanOf(text, end), "invalid-character", "'{}' is not part of WGSL",
                       std::string_view(text, 1));
  } else {
    const bool looks_blank = character.code_point == 0xA0 || character.code_point == 0xFEFF ||
                             (character.code_point >= 0x2000 && character.code_point <= 0x200B);
    Report report = diagnostics_.Error(
        SpanOf(text, end), "invalid-character", "the character U+{} is not {}",
        Hexadecimal{character.code_point, 4},
        looks_blank ? "blankspace in WGSL, though it looks blank" : "valid here");
    if (looks_blank) {
      report.Fix(SpanOf(text, end), " ");
      return end;
    }
  }
  token.kind = kInvalid;
  return end;
}

const char* Lexer::SkipPreprocessorLine(const char* text) {
  const char* word_end = SkipRun<Scan::NameBytes>(text + 1);
  const std::string_view word(text, static_cast<size_t>(word_end - text));
  std::string_view advice;
  if (word == "#define") advice = "; declare a 'const', an 'override' or a function";
  if (word == "#extension") advice = "; use an 'enable' directive";
  if (word.starts_with("#if")) {
    advice =
        "; test a 'const' or an 'override' with 'if', or write WESL's '@if(NAME)' and give "
        "--wesl, or run cpp and give --line-markers";
  }
  if (word == "#import") advice = "; write WESL's 'import package::file::name;' and give --wesl";
  if (word == "#include") {
    advice = "; write WESL's 'import' and give --wesl, or run cpp and give --line-markers";
  }
  if (word == "#line" || (word == "#" && *word_end == ' ' && IsDigit(word_end[1]))) {
    advice = "; give --line-markers to accept the markers that one leaves";
  }
  diagnostics_.Error(SpanOf(text, word_end), "preprocessor", "WGSL has no preprocessor{}", advice);
  skipped_text_ = true;
  const char* end = EndOfLine(text);
  while (end[-1] == '\\' && *end != 0) end = EndOfLine(end + LineBreakLength({end, 3}));
  return end;
}

// Returns a stand-in, which has the error type if the text is no literal at all.
Number Lexer::ReportNumber(const char* text, Number number) {
  const ast::Type* type = ast::Shaped(number.type);
  if (number.fault == NumberFault::kRange || number.fault == NumberFault::kInexact) {
    const Span span = SpanOf(text, number.end);
    if (number.fault == NumberFault::kRange) {
      diagnostics_.Error(span, "literal-range", "this literal is too large for '{}'", type);
    } else {
      diagnostics_.Error(span, "literal-inexact",
                         "'{}' cannot hold this hexadecimal literal exactly", type);
    }
    number.value = type->IsFloat() ? ast::Lane::Float(1) : ast::Lane::Int(1);
    return number;
  }
  number.end = SkipRun<Scan::NameBytes>(number.end);
  number.type = ast::TypeKind::kError;
  std::string_view reason = "an integer may end in 'i' or 'u', and a float in 'f' or 'h'";
  if (number.fault == NumberFault::kNoDigits) reason = "'0x' needs a hexadecimal digit";
  if (number.fault == NumberFault::kLeadingZero)
    reason = "it cannot start with a zero, and WGSL has no octal";
  diagnostics_.Error(SpanOf(text, number.end), "invalid-literal", "this is not a number: {}",
                     reason);
  return number;
}

}  // namespace umber::reader
