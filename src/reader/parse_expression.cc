// SPDX-License-Identifier: Apache-2.0
//
// Expressions, by precedence climbing. Types are expressions too, as any of their names can be
// shadowed.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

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

constexpr ast::Expression Header(ExpressionKind kind, Op op, Span span) {
  return {.kind = kind, .op = op, .span = span};
}

// Takes the first character off `--` or `&&`.
void SplitToken(Token& token, TokenKind rest) {
  token.kind = rest;
  ++token.span.begin;
}

}  // namespace

inline bool Parser::EnterNesting() {
  if (++nesting_ <= limits::kExpressionNesting) return true;
  --nesting_;
  PassLimit("expression-nesting",
            "nested parentheses, brackets, template lists and unary operators",
            limits::kExpressionNesting);
  return false;
}

inline Parser::Subtree Parser::Parent(ast::Expression* node, size_t child_height) {
  if (child_height >= limits::kExpressionHeight) [[unlikely]] {
    PassLimit("expression-height", "levels in one expression; split it with 'let'",
              limits::kExpressionHeight);
  }
  return {node, child_height + 1};
}

inline void Parser::Bind(ast::Identifier& identifier) {
  Binding& binding = bindings_[ast::IndexOf(identifier.symbol)];
  identifier.declaration = binding.local;
  if (binding.local == nullptr && binding.free_in != declaration_count_) {
    binding.free_in = declaration_count_;
    free_names_.Push(&identifier);
  }
}

inline Parser::Subtree Parser::ParseIdentifier() {
  const Token& name = *token_++;
  auto* identifier =
      arena_.New<ast::Identifier>(Header(ExpressionKind::kIdentifier, Op::kNone, name.span),
                                  nullptr, static_cast<ast::Symbol>(name.payload));
  Bind(*identifier);
  return {identifier, 1};
}

Parser::Subtree Parser::ParseTemplated() {
  const Token& name = *token_;
  auto* templated = arena_.New<ast::Templated>(
      ast::Identifier{Header(ExpressionKind::kTemplated, Op::kNone, name.span), nullptr,
                      static_cast<ast::Symbol>(name.payload)},
      ast::Expressions());
  Bind(*templated);
  token_ += 2;
  if (At(kTemplateEnd)) Fail("a template argument");
  size_t height = 0;
  templated->arguments = ParseArguments(kTemplateEnd, height);
  templated->span.end = token_[-1].span.end;
  return Parent(templated, height);
}

const ast::Expression* Parser::ParseType() {
  if (!At(kIdentifier)) return FailExpression("a type").node;
  if (token_[1].kind == kTemplateStart) return ParseTemplated().node;
  const ast::Expression* type = ParseIdentifier().node;
  if (At(kLess))
    FailWith(token_->span, "unclosed-template-list", "this template list has no closing '>'");
  return type;
}

[[gnu::noinline]] void Parser::CheckF16Enabled(Span literal) {
  if (module_.enabled.Has(Extension::kF16) || std::exchange(reported_f16_, true)) return;
  diagnostics_.Error(literal, "extension-not-enabled", "the suffix 'h' needs 'enable f16;'")
      .Fix(Span{}, "enable f16;\n");
}

inline Parser::Subtree Parser::ParseLiteral(const ast::Value* value) {
  const Span span = token_++->span;
  if (value->type == ast::kF16Type) CheckF16Enabled(span);
  const ast::Expression header = {.kind = ExpressionKind::kConstant,
                                  .stage = ast::EvaluationStage::kConst,
                                  .span = span,
                                  .type = value->type};
  return {arena_.New<ast::Constant>(header, value), 1};
}

// Most operands are a name or a number, which cost less than the call that inlining saves.
[[gnu::always_inline]] inline Parser::Subtree Parser::ParseUnary() {
  const uint32_t begin = token_->span.begin;
  Subtree result = {};
  if (!At(kIdentifier)) {
    result = At(kNumber) ? ParseLiteral(lexer_.ValueOf(*token_)) : ParsePrimary();
  } else if (token_[1].kind == kLeftParen || token_[1].kind == kTemplateStart) {
    result = ParseCallOrTemplated();
  } else {
    result = ParseIdentifier();
  }
  return At(kPeriod) || At(kLeftBracket) ? ParseAccessors(result, begin) : result;
}

[[gnu::always_inline]] inline Parser::Subtree Parser::ParseSubtree() {
  const uint32_t begin = token_->span.begin;
  const Subtree left = ParseUnary();
  return IsBinaryOperator(token_->kind) ? ParseOperators(left, begin, kLogical) : left;
}

// Parses up to and including `close`, and raises `height` to that of each argument.
ast::Expressions Parser::ParseArguments(TokenKind close, size_t& height) {
  if (!EnterNesting()) return {};
  const size_t mark = expressions_.size();
  while (!At(close)) {
    const Subtree argument = ParseSubtree();
    expressions_.Push(argument.node);
    height = std::max(height, argument.height);
    if (!Accept(kComma)) break;
  }
  if (expressions_.size() - mark > limits::kConstructorArguments) {
    PassLimit("argument-limit", "arguments", limits::kConstructorArguments);
  }
  Expect(close, close == kRightParen ? "',' or ')'" : "',' or '>'");
  --nesting_;
  // Lists are short, and this loop is quicker than a call to memmove.
  const size_t count = expressions_.size() - mark;
  const ast::Expression** arguments = arena_.Uninitialized<const ast::Expression*>(count);
  for (size_t i = count; i > 0; --i) arguments[i - 1] = expressions_.Pop();
  return {arguments, count};
}

Parser::Subtree Parser::ParseParenthesized() {
  if (!EnterNesting()) return FailExpression("");
  ++token_;
  const Subtree inner = ParseSubtree();
  inner.node->parenthesized = true;
  Expect(kRightParen, "')'");
  --nesting_;
  return inner;
}

// The current token is the operator.
Parser::Subtree Parser::ParsePrefixed(Op op) {
  if (!EnterNesting()) return FailExpression("");
  const uint32_t begin = token_->span.begin;
  if (At(kMinusMinus) || At(kAndAnd)) {
    SplitToken(*token_, At(kAndAnd) ? kAnd : kMinus);
  } else {
    ++token_;
  }
  const Subtree operand = ParseUnary();
  --nesting_;
  return Parent(
      arena_.New<ast::Unary>(Header(ExpressionKind::kUnary, op, SpanFrom(begin)), operand.node),
      operand.height);
}

// All that can start an expression but a name or a number.
Parser::Subtree Parser::ParsePrimary() {
  switch (token_->kind) {
    case kFalse:
    case kTrue: return ParseLiteral(&kBoolValues[At(kTrue) ? 1 : 0]);
    case kLeftParen: return ParseParenthesized();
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

Parser::Subtree Parser::ParseAccessors(Subtree object, uint32_t begin) {
  for (;;) {
    if (At(kPeriod)) {
      ++token_;
      if (!At(kIdentifier)) return FailExpression("a member name");
      const Token& name = *token_++;
      object = Parent(arena_.New<ast::Member>(
                          Header(ExpressionKind::kMember, Op::kMember, {begin, name.span.end}),
                          object.node, static_cast<ast::Symbol>(name.payload)),
                      object.height);
    } else if (At(kLeftBracket) && EnterNesting()) {
      ++token_;
      const Subtree index = ParseSubtree();
      Expect(kRightBracket, "']'");
      --nesting_;
      object =
          Parent(arena_.New<ast::Index>(Header(ExpressionKind::kIndex, Op::kIndex, SpanFrom(begin)),
                                        object.node, index.node),
                 std::max(object.height, index.height));
    } else {
      return object;
    }
  }
}

Parser::Subtree Parser::ParseCallOrTemplated() {
  const Subtree name = token_[1].kind == kTemplateStart ? ParseTemplated() : ParseIdentifier();
  if (!Accept(kLeftParen)) return name;
  size_t height = name.height;
  const ast::Expressions arguments = ParseArguments(kRightParen, height);
  return Parent(arena_.New<ast::Call>(
                    Header(ExpressionKind::kCall, Op::kCall, SpanFrom(name.node->span.begin)),
                    &name.node->As<ast::Identifier>(), arguments),
                height);
}

const ast::Expression* Parser::ParseExpression() { return ParseSubtree().node; }

const ast::Expression* Parser::ParseTarget() { return ParseUnary().node; }

// `left` starts at `begin`, and the current token is an operator of `least_precedence` or more.
Parser::Subtree Parser::ParseOperators(Subtree left, uint32_t begin, uint32_t least_precedence) {
  do {
    const Token& operator_token = *token_;
    const BinaryOperator current = OperatorOf(operator_token.kind);
    if (At(kMinusMinus)) [[unlikely]] {
      const TokenKind next = token_[1].kind;
      if (next == kSemicolon || next == kRightParen || next == kRightBracket || next == kComma) {
        return FailExpression("an operator");
      }
      SplitToken(*token_, kMinus);
    } else {
      ++token_;
    }
    const uint32_t right_begin = token_->span.begin;
    Subtree right = ParseUnary();
    if (OperatorOf(token_->kind).precedence > current.precedence) {
      right = ParseOperators(right, right_begin, current.precedence + 1U);
    }
    if (current.precedence < kAdditive) {
      CheckMixing(*left.node, operator_token);
      CheckMixing(*right.node, operator_token);
    }
    left =
        Parent(arena_.New<ast::Binary>(Header(ExpressionKind::kBinary, current.op, SpanFrom(begin)),
                                       left.node, right.node),
               std::max(left.height, right.height));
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

Parser::Subtree Parser::FailExpression(const char* expected) {
  Fail(expected);
  return {arena_.New<ast::Identifier>(Header(ExpressionKind::kIdentifier, Op::kNone, {}), nullptr),
          1};
}

}  // namespace umber::reader
