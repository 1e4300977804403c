// SPDX-License-Identifier: Apache-2.0
//
// Expressions, by precedence climbing. Types are expressions too, as their names can be shadowed.
#include <array>
#include <cstddef>
#include <cstdint>

#include "src/base/inlining.h"
#include "src/base/limits.h"
#include "src/reader/operands.h"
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

UMBER_NOINLINE ast::Identifier* Parser::ParseLongTemplated() {
  const Token& name = *token_;
  token_ += 2;
  if (At(kTemplateEnd)) Fail("a template argument");
  const ast::Expressions arguments = ParseArguments(kTemplateEnd);
  return builder_.NewTemplated(SpanFrom(name.span.begin), SymbolOf(name), arguments);
}

// Most lists are one name, as in `vec4<f32>`, which needs neither recursion nor scratch space.
UMBER_NOINLINE ast::Identifier* Parser::ParseTemplated() {
  const Token* const name = token_;
  if (name[2].kind != kIdentifier || name[3].kind != kTemplateEnd ||
      nesting_ >= limits::kExpressionNesting) {
    return ParseLongTemplated();
  }
  token_ += 4;
  return builder_.NewTemplated({name->span.begin, name[3].span.end}, SymbolOf(*name),
                               builder_.NewName(name[2].span, SymbolOf(name[2])));
}

const ast::Expression* Parser::ParseType() {
  if (!At(kIdentifier)) return At(kPlaceholder) ? ParsePlaceholder() : FailExpression("a type");
  return token_[1].kind == kTemplateStart ? ParseTemplated() : ParseTypeName();
}

UMBER_NOINLINE const ast::Expression* Parser::ParseTypeName() {
  const ast::Expression* type = ParseIdentifier();
  if (At(kLess))
    FailWith(token_->span, "unclosed-template-list", "this template list has no closing '>'");
  return type;
}

// Parses up to and including `close`. The last argument needs no place on the scratch stack.
UMBER_INLINE ast::Expressions Parser::ParseArgumentsInline(TokenKind close) {
  EnterNesting();
  ast::Expressions list;
  for (uint32_t earlier = 0; !At(close); ++earlier) {
    const ast::Expression* last = ParseExpressionInline();
    if (Accept(kComma) && !At(close)) {
      expressions_.Push(last);
      continue;
    }
    // Lists are short, and this loop is quicker than a call to memmove.
    auto* arguments = arena_.Uninitialized<const ast::Expression*>(size_t{earlier} + 1);
    list = {arguments, size_t{earlier} + 1};
    arguments[earlier] = last;
    while (earlier > 0) arguments[--earlier] = expressions_.Pop();
    break;
  }
  if (!Accept(close)) Fail(close == kRightParen ? "',' or ')'" : "',' or '>'");
  --nesting_;
  return list;
}

ast::Expressions Parser::ParseArguments(TokenKind close) { return ParseArgumentsInline(close); }

UMBER_NOINLINE ast::Expression* Parser::ParseParenthesized() {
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
  if (At(kLeftParen)) [[likely]]
    return ParseParenthesized();
  switch (token_->kind) {
    case kFalse:
    case kTrue: return ParseLiteral(&kBoolValues[At(kTrue) ? 1 : 0]);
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

// Takes each `.name` that follows.
UMBER_INLINE ast::Expression* Parser::ParseMemberNames(ast::Expression* object, uint32_t begin) {
  Token* token = token_;
  for (; token->kind == kPeriod && token[1].kind == kIdentifier; token += 2) {
    object = builder_.NewMember({begin, token[1].span.end}, object, SymbolOf(token[1]));
  }
  token_ = token;
  return object;
}

// Most accessors are members alone, for which this needs no recursion and few registers.
UMBER_NOINLINE ast::Expression* Parser::ParseAccessors(ast::Expression* object, uint32_t begin) {
  object = ParseMemberNames(object, begin);
  return At(kPeriod) || At(kLeftBracket) ? ParseIndices(object, begin) : object;
}

// The accessors from an index on, or from a `.` that has no name.
UMBER_NOINLINE ast::Expression* Parser::ParseIndices(ast::Expression* object, uint32_t begin) {
  while (At(kLeftBracket)) {
    EnterNesting();
    ++token_;
    ast::Expression* index = ParseExpressionInline();
    Expect(kRightBracket, "']'");
    --nesting_;
    object = ParseMemberNames(builder_.NewIndex(SpanFrom(begin), object, index), begin);
  }
  if (!Accept(kPeriod)) return object;
  Fail("a member name");
  return builder_.NewMember(SpanFrom(begin), object, ast::Symbol::kNone);
}

ast::Expression* Parser::ParseCallOrTemplated() {
  ast::Identifier* name = token_[1].kind == kTemplateStart ? ParseTemplated() : ParseIdentifier();
  if (!Accept(kLeftParen)) return name;
  const ast::Expressions arguments = ParseArgumentsInline(kRightParen);
  return builder_.NewCall(SpanFrom(name->span.begin), name, arguments);
}

ast::Expression* Parser::ParseExpression() { return ParseExpressionInline(); }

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
  ReportMixing(operand, operator_token.span);
}

void Parser::ReportMixing(const ast::Expression& operand, Span operator_span) {
  diagnostics_
      .Error(operator_span, "operator-mixing",
             "WGSL gives '{}' no precedence over the operator beside it; add parentheses",
             TextOf(operator_span))
      .Note(operand.span, "this could be parenthesized");
  Halt();
}

ast::Expression* Parser::FailExpression(const char* expected) {
  Fail(expected);
  return builder_.NewName(token_->span, ast::Symbol::kNone);
}

}  // namespace umber::reader
