// SPDX-License-Identifier: Apache-2.0
//
// Tokens.
#ifndef UMBER_SRC_READER_TOKEN_H_
#define UMBER_SRC_READER_TOKEN_H_

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "src/ast/names/predeclared.h"
#include "src/ast/names/symbol.h"
#include "src/base/span.h"

namespace umber::reader {

enum class TokenKind : uint32_t {
  // Words, with the values of `ast::Keyword`.
  kIdentifier,
  kReserved,
  kUnderscore,
#define KEYWORD(Name, spelling) k##Name,
#include "src/ast/names/keywords.def"

  kNumber,
  kComma,
  kArrow,
  kAt,
  kBang,
  kColon,
  kSemicolon,
  kTilde,
  kEqual,
  kPlusPlus,
  kLeftBrace,
  kRightBrace,
  kRightBracket,
  kRightParen,
  kTemplateEnd,
  kCompoundAssign,  // Such as `+=`.
  kQuestion,        // Not WGSL, but the parser knows what was meant.
  kPlaceholder,     // `$0`, in a fragment.
  kPathSeparator,   // WESL's `::`, where it is not a part of a path.
  kCondition,       // WESL's `@if(...)`, `@elif(...)` or `@else`, as one token.
  kInvalid,         // The lexer has reported it.
  kEnd,
  kHalt,  // What the parser sees from an error until it recovers.

  // These may follow a name, and the last two any operand, as a part of the same operand.
  kLeftParen,
  kTemplateStart,
  kPeriod,
  kLeftBracket,

  // These may be binary operators.
  kMinusMinus,
  kMinus,
  kPlus,
  kStar,
  kSlash,
  kPercent,
  kShiftLeft,
  kShiftRight,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kEqualEqual,
  kBangEqual,
  kAnd,
  kOr,
  kCaret,
  kAndAnd,
  kOrOr,
};
static_assert(static_cast<size_t>(TokenKind::kNumber) == std::size(ast::kKeywordNames));

constexpr bool IsWord(TokenKind kind) { return kind < TokenKind::kNumber; }
constexpr bool IsBinaryOperator(TokenKind kind) { return kind >= TokenKind::kMinusMinus; }

struct Token {
  TokenKind kind = TokenKind::kHalt;
  // The `ast::Symbol` of a word, the `ast::Op` of a compound assignment, the number of a
  // placeholder, or what `Lexer::ValueOf` needs for a number.
  uint32_t payload = 0;
  Span span = {};
};
static_assert(sizeof(Token) == 16);

// Of a word.
constexpr ast::Symbol SymbolOf(const Token& token) {
  return static_cast<ast::Symbol>(token.payload);
}

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_TOKEN_H_
