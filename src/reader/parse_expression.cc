// SPDX-License-Identifier: Apache-2.0
//
// Expressions, by precedence climbing. Types are expressions too, as any of their names can be
// shadowed.
#include <array>
#include <cstddef>
#include <cstdint>

#include "src/base/limits.h"
#include "src/reader/parser.h"

namespace umber::reader {
namespace {

using ast::ExpressionKind;
using ast::Op;
using enum TokenKind;

enum Precedence : uint8_t {
  kNoOperator,
  kLogical,
  kBitwise,
  kRelational,
  kShift,
  kAdditive,
  kMultiplicative
};

struct BinaryOperator {
  Precedence precedence = kNoOperator;
  Op op = Op::kNone;
};

constexpr auto kBinaryOperators = [] {
  std::array<BinaryOperator, static_cast<size_t>(kOrOr) + 1> table;
  const auto add = [&](TokenKind kind, Precedence precedence, Op op) {
    table[static_cast<size_t>(kind)] = {precedence, op};
  };
  add(kStar, kMultiplicative, Op::kMultiply);
  add(kSlash, kMultiplicative, Op::kDivide);
  add(kPercent, kMultiplicative, Op::kRemainder);
  add(kPlus, kAdditive, Op::kAdd);
  add(kMinus, kAdditive, Op::kSubtract);
  add(kMinusMinus, kAdditive, Op::kSubtract);
  add(kShiftLeft, kShift, Op::kShiftLeft);
  add(kShiftRight, kShift, Op::kShiftRight);
  add(kLess, kRelational, Op::kLess);
  add(kLessEqual, kRelational, Op::kLessEqual);
  add(kGreater, kRelational, Op::kGreater);
  add(kGreaterEqual, kRelational, Op::kGreaterEqual);
  add(kEqualEqual, kRelational, Op::kEqual);
  add(kBangEqual, kRelational, Op::kNotEqual);
  add(kAnd, kBitwise, Op::kAnd);
  add(kOr, kBitwise, Op::kOr);
  add(kCaret, kBitwise, Op::kXor);
  add(kAndAnd, kLogical, Op::kLogicalAnd);
  add(kOrOr, kLogical, Op::kLogicalOr);
  return table;
}();

constexpr BinaryOperator OperatorOf(TokenKind kind) {
  return kBinaryOperators[static_cast<size_t>(kind)];
}

constexpr auto kPrecedenceOfOp = [] {
  std::array<Precedence, ast::kOpCount> table = {};
  for (const BinaryOperator& entry : kBinaryOperators)
    table[static_cast<size_t>(entry.op)] = entry.precedence;
  return table;
}();

// Whether the grammar lets `inner` be an operand of `outer` without parentheses.
constexpr bool MayNest(BinaryOperator outer, Op inner) {
  const Precedence precedence = kPrecedenceOfOp[static_cast<size_t>(inner)];
  switch (outer.precedence) {
    case kLogical: return inner == outer.op || precedence >= kRelational;
    case kBitwise: return inner == outer.op;
    case kRelational: return precedence >= kShift;
    default: return false;
  }
}

constexpr ast::Lane kBoolLanes[] = {ast::Lane::Bool(false), ast::Lane::Bool(true)};
constexpr ast::Value kBoolValues[] = {{ast::kBoolType, &kBoolLanes[0], nullptr},
                                      {ast::kBoolType, &kBoolLanes[1], nullptr}};

// Takes the first character off `--` or `&&`.
void SplitToken(Token& token, TokenKind rest) {
  token.kind = rest;
  ++token.span.begin;
}

}  // namespace

inline void Parser::EnterNesting() {
  if (++nesting_ <= limits::kExpressionNesting) return;
  builder_.PassLimit(token_->span, "expression-nesting",
                     "nested parentheses, brackets, template lists and unary operators",
                     limits::kExpressionNesting);
}

inline ast::Identifier* Parser::ParseIdentifier() {
  const Token& name = *token_++;
  return builder_.NewName(name.span, SymbolOf(name));
}

ast::Identifier* Parser::ParseTemplated() {
  const Token& name = *token_;
  token_ += 2;
  // Most lists are one name, as in `vec4<f32>`, which needs neither recursion nor scratch space.
  if (At(kIdentifier) && token_[1].kind == kTemplateEnd && nesting_ < limits::kExpressionNesting) {
    const ast::Expression** argument = arena_.New<const ast::Expression*>(ParseIdentifier());
    return builder_.NewTemplated({name.span.begin, token_++->span.end}, SymbolOf(name),
                                 {argument, 1});
  }
  if (At(kTemplateEnd)) Fail("a template argument");
  const ast::Expressions arguments = ParseArguments(kTemplateEnd);
  return builder_.NewTemplated(SpanFrom(name.span.begin), SymbolOf(name), arguments);
}

const ast::Expression* Parser::ParseType() {
  if (!At(kIdentifier)) return At(kPlaceholder) ? ParsePlaceholder() : FailExpression("a type");
  if (token_[1].kind == kTemplateStart) return ParseTemplated();
  const ast::Expression* type = ParseIdentifier();
  if (At(kLess))
    FailWith(token_->span, "unclosed-template-list", "this template list has no closing '>'");
  return type;
}

inline ast::Expression* Parser::ParseLiteral(const ast::Value* value) {
  const Span span = token_++->span;
  return builder_.NewLiteral(span, value, TextOf(span));
}

// Most operands are a name or a number, which cost less than the call that inlining saves.
[[gnu::always_inline]] inline ast::Expression* Parser::ParseUnary() {
  const uint32_t begin = token_->span.begin;
  ast::Expression* result = nullptr;
  if (!At(kIdentifier)) {
    result = At(kNumber) ? ParseLiteral(lexer_.ValueOf(*token_)) : ParsePrimary();
  } else if (token_[1].kind == kLeftParen || token_[1].kind == kTemplateStart) {
    result = ParseCallOrTemplated();
  } else {
    result = ParseIdentifier();
  }
  return At(kPeriod) || At(kLeftBracket) ? ParseAccessors(result, begin) : result;
}

[[gnu::always_inline]] inline ast::Expression* Parser::ParseExpressionInline() {
  const uint32_t begin = token_->span.begin;
  ast::Expression* left = ParseUnary();
  return IsBinaryOperator(token_->kind) ? ParseOperators(left, begin, kLogical) : left;
}

// Parses up to and including `close`.
ast::Expressions Parser::ParseArguments(TokenKind close) {
  EnterNesting();
  const size_t mark = expressions_.size();
  while (!At(close)) {
    expressions_.Push(ParseExpressionInline());
    if (!Accept(kComma)) break;
  }
  Expect(close, close == kRightParen ? "',' or ')'" : "',' or '>'");
  --nesting_;
  // Lists are short, and this loop is quicker than a call to memmove.
  const size_t count = expressions_.size() - mark;
  const ast::Expression** arguments = arena_.Uninitialized<const ast::Expression*>(count);
  for (size_t i = count; i > 0; --i) arguments[i - 1] = expressions_.Pop();
  return {arguments, count};
}

ast::Expression* Parser::ParseParenthesized() {
  EnterNesting();
  ++token_;
  ast::Expression* inner = ParseExpressionInline();
  inner->parenthesized = true;
  Expect(kRightParen, "')'");
  --nesting_;
  return inner;
}

// The current token is the operator.
ast::Expression* Parser::ParsePrefixed(Op op) {
  EnterNesting();
  const uint32_t begin = token_->span.begin;
  if (At(kMinusMinus) || At(kAndAnd)) {
    SplitToken(*token_, At(kAndAnd) ? kAnd : kMinus);
  } else {
    ++token_;
  }
  ast::Expression* operand = ParseUnary();
  --nesting_;
  return builder_.NewUnary(SpanFrom(begin), op, operand);
}

Placeholder Parser::TakePlaceholder() {
  const Token& token = *token_++;
  return {token.payload, token.span, nesting_ + open_.depth};
}

ast::Expression* Parser::ParsePlaceholder() {
  const bool is_operand = IsBinaryOperator(token_[-1].kind) || IsBinaryOperator(token_[1].kind);
  const Placeholder placeholder = TakePlaceholder();
  ast::Expression* node = fragment_->expression(placeholder);
  if (node == nullptr) {
    Halt();
    return FailExpression("");
  }
  // It stays in one piece, whatever the operators around it.
  if (is_operand && node->kind == ExpressionKind::kBinary) node->parenthesized = true;
  const ast::Identifier* callee = AsName(*node);
  if (callee == nullptr || !Accept(kLeftParen)) return node;
  const ast::Expressions arguments = ParseArguments(kRightParen);
  return builder_.NewCall(SpanFrom(placeholder.span.begin), callee, arguments);
}

// All that can start an expression but a name or a number.
ast::Expression* Parser::ParsePrimary() {
  switch (token_->kind) {
    case kFalse:
    case kTrue: return ParseLiteral(&kBoolValues[At(kTrue) ? 1 : 0]);
    case kLeftParen: return ParseParenthesized();
    case kPlaceholder: return ParsePlaceholder();
    case kMinus:
    case kMinusMinus: return ParsePrefixed(Op::kNegate);
    case kBang: return ParsePrefixed(Op::kNot);
    case kTilde: return ParsePrefixed(Op::kComplement);
    case kStar: return ParsePrefixed(Op::kIndirection);
    case kAnd:
    case kAndAnd: return ParsePrefixed(Op::kAddressOf);
    default: return FailExpression("an expression");
  }
}

ast::Expression* Parser::ParseAccessors(ast::Expression* object, uint32_t begin) {
  for (;;) {
    if (At(kPeriod)) {
      ++token_;
      if (!At(kIdentifier)) {
        Fail("a member name");
        return builder_.NewMember(SpanFrom(begin), object, ast::Symbol::kNone);
      }
      const Token& name = *token_++;
      object = builder_.NewMember({begin, name.span.end}, object, SymbolOf(name));
    } else if (At(kLeftBracket)) {
      EnterNesting();
      ++token_;
      ast::Expression* index = ParseExpressionInline();
      Expect(kRightBracket, "']'");
      --nesting_;
      object = builder_.NewIndex(SpanFrom(begin), object, index);
    } else {
      return object;
    }
  }
}

ast::Expression* Parser::ParseCallOrTemplated() {
  ast::Identifier* name = token_[1].kind == kTemplateStart ? ParseTemplated() : ParseIdentifier();
  if (!Accept(kLeftParen)) return name;
  const ast::Expressions arguments = ParseArguments(kRightParen);
  return builder_.NewCall(SpanFrom(name->span.begin), name, arguments);
}

ast::Expression* Parser::ParseExpression() { return ParseExpressionInline(); }

const ast::Expression* Parser::ParseTarget() { return ParseUnary(); }

// `left` starts at `begin`, and the current token is an operator of `least_precedence` or more.
ast::Expression* Parser::ParseOperators(ast::Expression* left, uint32_t begin,
                                        uint32_t least_precedence) {
  do {
    const Token& operator_token = *token_;
    const BinaryOperator current = OperatorOf(operator_token.kind);
    if (At(kMinusMinus)) [[unlikely]] {
      const TokenKind next = token_[1].kind;
      if (next == kSemicolon || next == kRightParen || next == kRightBracket || next == kComma) {
        Fail("an operator");
        return left;
      }
      SplitToken(*token_, kMinus);
    } else {
      ++token_;
    }
    const uint32_t right_begin = token_->span.begin;
    ast::Expression* right = ParseUnary();
    if (OperatorOf(token_->kind).precedence > current.precedence) {
      right = ParseOperators(right, right_begin, current.precedence + 1U);
    }
    if (current.precedence < kAdditive) {
      CheckMixing(*left, operator_token);
      CheckMixing(*right, operator_token);
    }
    left = builder_.NewBinary(SpanFrom(begin), current.op, left, right);
  } while (OperatorOf(token_->kind).precedence >= least_precedence);
  return left;
}

void Parser::CheckMixing(const ast::Expression& operand, const Token& operator_token) {
  if (operand.kind != ExpressionKind::kBinary || operand.parenthesized) return;
  if (MayNest(OperatorOf(operator_token.kind), operand.op) || halted()) return;
  diagnostics_
      .Error(operator_token.span, "operator-mixing",
             "WGSL gives '{}' no precedence over the operator beside it; add parentheses",
             TextOf(operator_token.span))
      .Note(operand.span, "this could be parenthesized");
  Halt();
}

ast::Expression* Parser::FailExpression(const char* expected) {
  Fail(expected);
  return builder_.NewName(token_->span, ast::Symbol::kNone);
}

}  // namespace umber::reader
