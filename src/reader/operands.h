// SPDX-License-Identifier: Apache-2.0
//
// How the parser starts an expression. Most are a name or a number, which cost less than a call, so
// these are inlined wherever expressions are common.
#ifndef UMBER_SRC_READER_OPERANDS_H_
#define UMBER_SRC_READER_OPERANDS_H_

#include <cstdint>

#include "src/ast/expression.h"
#include "src/base/inlining.h"
#include "src/reader/parser.h"
#include "src/reader/token.h"

namespace umber::reader {

UMBER_INLINE ast::Identifier* Parser::ParseIdentifier() {
  const Token& name = *token_++;
  return builder_.NewName(name.span, SymbolOf(name));
}

inline ast::Expression* Parser::ParseLiteral(const ast::Value* value) {
  const Span span = token_++->span;
  return builder_.NewLiteral(span, value, TextOf(span));
}

UMBER_INLINE ast::Expression* Parser::ParseUnary() {
  const uint32_t begin = token_->span.begin;
  ast::Expression* result = nullptr;
  if (!At(TokenKind::kIdentifier)) {
    result = At(TokenKind::kNumber) ? ParseLiteral(lexer_.ValueOf(*token_)) : ParsePrimary();
  } else if (token_[1].kind == TokenKind::kLeftParen ||
             token_[1].kind == TokenKind::kTemplateStart) {
    result = ParseCallOrTemplated();
  } else {
    result = ParseIdentifier();
  }
  return At(TokenKind::kPeriod) || At(TokenKind::kLeftBracket) ? ParseAccessors(result, begin)
                                                               : result;
}

UMBER_INLINE ast::Expression* Parser::ParseExpressionInline() {
  const uint32_t begin = token_->span.begin;
  ast::Expression* left = ParseUnary();
  return IsBinaryOperator(token_->kind) ? ParseOperators(left, begin) : left;
}

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_OPERANDS_H_
