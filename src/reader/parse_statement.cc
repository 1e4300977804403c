// SPDX-License-Identifier: Apache-2.0
//
// Statements. The span of one that has a body is that of its keyword.
#include <cstddef>
#include <cstdint>
#include <utility>

#include "src/reader/operands.h"
#include "src/reader/parser.h"

namespace umber::reader {

using ast::StatementKind;
using enum TokenKind;

bool Parser::OpenBrace() {
  if (!At(kLeftBrace)) {
    Fail("'{'");
    return false;
  }
  ++open_.braces;
  ++open_.depth;
  builder_.CheckNesting(token_++->span, open_);
  return true;
}

void Parser::CloseBrace(Span open) {
  --open_.braces;
  --open_.depth;
  if (Accept(kRightBrace)) return;
  if ((At(kEnd) && !lexer_.skipped_text()) || At(kFn) || At(kStruct)) {
    diagnostics_.Error(open, "unclosed-brace", "this '{' is never closed")
        .Note(token_->span,
              At(kEnd) ? "the source ends here" : "this declaration can only be at module scope");
    Halt();
  }
  Fail("'}'");
}

ast::Block* Parser::ParseBlock() { return ParseBlock(ParseAttributes()); }

ast::Block* Parser::ParseBlock(ast::Attributes attributes) {
  const size_t scope = builder_.OpenScope();
  ast::Block* block = ParseBraces(attributes);
  builder_.CloseScope(scope);
  return block;
}

// Parses in the caller's scope. `loop` is set for the body and the continuing block of a `loop`.
ast::Block* Parser::ParseBraces(ast::Attributes attributes, ast::Loop* loop) {
  const Span open = token_->span;
  if (!OpenBrace()) return builder_.NewBlock(token_->span, {}, attributes);
  const size_t mark = statements_.size();
  ParseStatements();
  if (loop != nullptr) ParseLoopTail(*loop);
  while (At(kContinuing) || At(kBreak)) {
    FailWith(token_->span, "misplaced-statement",
             At(kBreak) ? "'break if' can only be the last statement of a 'continuing' block"
                        : "'continuing' can only be the last statement of a 'loop'");
    if (RecoverInBlock(kContinuing)) ParseStatements();
  }
  CloseBrace(open);
  return builder_.NewBlock(SpanFrom(open.begin), statements_.Take(mark), attributes);
}

// Skips empty statements, and says whether one that a plain block can hold follows.
inline bool Parser::StartsStatement() {
  while (At(kSemicolon)) SkipToken();
  switch (token_->kind) {
    case kRightBrace:
    case kContinuing:
    case kFn:
    case kStruct:
    case kEnd:
    case kHalt: return false;
    case kBreak: return token_[1].kind != kIf;
    default: return true;
  }
}

void Parser::ParseStatements() {
  const bool outer_flawed = std::exchange(flawed_, false);
  for (;;) {
    TokenKind start = token_->kind;
    ast::Statement* statement = nullptr;
    if (start == kIdentifier || start == kLet || start == kVar) {  // Most are these.
      statement = start == kIdentifier ? ParseAssignmentOrCall() : ParseLocal();
      ExpectSemicolon();
    } else {
      if (!StartsStatement()) break;
      start = token_->kind;
      if (start == kPlaceholder && ParseStatementPlaceholder()) continue;
      statement = ParseStatement();
    }
    if (!flawed_) [[likely]] {
      statements_.Push(statement);
      continue;
    }
    if (options_.keep_syntax && statement != nullptr) {
      statement->broken = true;
      statements_.Push(statement);
    }
    omits_statements_ = true;
    if (halted() && !RecoverInBlock(start)) break;
    flawed_ = false;
  }
  flawed_ |= outer_flawed;
}

ast::Statements Parser::ParseStatementList() {
  ParseStatements();
  return statements_.list();
}

// Declines a placeholder that starts an assignment or a call.
bool Parser::ParseStatementPlaceholder() {
  switch (token_[1].kind) {
    case kEqual:
    case kCompoundAssign:
    case kPlusPlus:
    case kMinusMinus:
    case kPeriod:
    case kLeftBracket:
    case kLeftParen: return false;
    default: fragment_->statements(TakePlaceholder(), statements_); return true;
  }
}

// Null only after an error.
ast::Statement* Parser::ParseStatement() {
  ast::Statement* statement = nullptr;
  switch (token_->kind) {
    case kLet:
    case kVar:
    case kConst: statement = ParseLocal(); break;
    case kReturn: statement = ParseKeywordStatement(StatementKind::kReturn); break;
    case kBreak: statement = ParseKeywordStatement(StatementKind::kBreak); break;
    case kContinue: statement = ParseKeywordStatement(StatementKind::kContinue); break;
    case kDiscard: statement = ParseKeywordStatement(StatementKind::kDiscard); break;
    case kConstAssert: statement = ParseKeywordStatement(StatementKind::kConstAssert); break;
    case kAt:
    case kLeftBrace:
    case kIf:
    case kSwitch:
    case kLoop:
    case kFor:
    case kWhile: return ParseCompoundStatement(ParseAttributes());
    case kCondition: return ParseConditionalStatement();
    default: statement = ParseAssignmentOrCall(); break;
  }
  ExpectSemicolon();
  return statement;
}

ast::Statement* Parser::ParseCompoundStatement(ast::Attributes attributes) {
  switch (token_->kind) {
    case kLeftBrace: return ParseBlock(attributes);
    case kIf: return ParseIf(attributes);
    case kSwitch: return ParseSwitch(attributes);
    case kLoop:
    case kFor:
    case kWhile: return ParseLoop(attributes);
    case kFn:
    case kStruct:
      FailWith(token_->span, "unclosed-brace", "expected '}' before this declaration");
      return nullptr;
    default:
      FailWith(token_->span, "misplaced-attribute", "this statement cannot have attributes");
      return nullptr;
  }
}

ast::Statement* Parser::ParseKeywordStatement(StatementKind kind) {
  const uint32_t begin = token_++->span.begin;
  if (kind == StatementKind::kReturn) {
    const ast::Expression* value = At(kSemicolon) || At(kRightBrace) ? nullptr : ParseExpression();
    return builder_.NewReturn(SpanFrom(begin), value);
  }
  if (kind == StatementKind::kConstAssert) {
    const ast::Expression* condition = ParseExpression();
    return builder_.NewConstAssert(SpanFrom(begin), condition);
  }
  return builder_.NewJump(SpanFrom(begin), kind);
}

// A target is parsed as a unary expression: those that the grammar leaves out are never references.
ast::Statement* Parser::ParseAssignmentOrCall() {
  const uint32_t begin = token_->span.begin;
  const ast::Expression* target = nullptr;
  if (At(kIdentifier) || At(kLeftParen) || At(kStar) || At(kAnd) || At(kAndAnd) ||
      At(kPlaceholder)) {
    target = ParseUnary();
  } else if (!Accept(kUnderscore)) {
    Fail("a statement");
  }

  ast::Op op = ast::Op::kStore;
  const ast::Expression* value = nullptr;
  if (Accept(kEqual)) {
    value = ParseExpressionInline();
  } else if (target == nullptr) {
    value = FailExpression("'='");
  } else if (At(kCompoundAssign)) {
    op = static_cast<ast::Op>(token_++->payload);
    value = ParseExpression();
  } else if (At(kPlusPlus) || At(kMinusMinus)) {
    op = token_++->kind == kPlusPlus ? ast::Op::kAdd : ast::Op::kSubtract;
  } else if (target->kind == ast::ExpressionKind::kCall && !target->parenthesized) {
    return builder_.NewEvaluate(target->span, target->As<ast::Call>());
  } else {
    Fail("an assignment or a call");
    value = std::exchange(target, nullptr);
  }
  return builder_.NewAssign(SpanFrom(begin), target, op, value);
}

ast::Statement* Parser::ParseIf(ast::Attributes attributes) {
  const Span keyword = token_++->span;
  const ast::Expression* condition = ParseExpression();
  const ast::Block* body = ParseBlock();
  const ast::Statement* otherwise = nullptr;
  const bool has_else = Accept(kElse);
  if (has_else && At(kIf)) {
    ++open_.depth;  // The clause's own braces check the limit.
    otherwise = ParseIf({});
    --open_.depth;
  } else if (has_else) {
    otherwise = ParseBlock();
  }
  return builder_.NewIf(keyword, condition, body, otherwise, attributes);
}

ast::Statement* Parser::ParseSwitch(ast::Attributes attributes) {
  const Span keyword = token_++->span;
  const ast::Expression* selector = ParseExpression();
  const ast::Attributes body_attributes = ParseAttributes();
  const Span open = token_->span;
  const size_t mark = clauses_.size();
  if (OpenBrace()) {
    do {
      const uint32_t condition = OpenAnyCondition();
      clauses_.Push(ParseClause());
      CloseAnyCondition(condition);
      // The other clauses are skipped too: a mistake in one is mostly in all.
      while (halted() && RecoverInBlock(kSwitch) && !At(kRightBrace)) Halt();
    } while (!At(kRightBrace) && !halted());
    CloseBrace(open);
  }
  ast::Switch* statement =
      builder_.NewSwitch(keyword, selector, clauses_.Take(mark), attributes, body_attributes);
  statement->body_span = SpanFrom(open.begin);
  return statement;
}

ast::Clause Parser::ParseClause() {
  const uint32_t begin = token_->span.begin;
  const size_t mark = expressions_.size();
  const bool is_list = !At(kDefault);
  if (is_list) Expect(kCase, "'case' or 'default'");
  do {
    expressions_.Push(Accept(kDefault) ? nullptr : ParseExpression());
  } while (is_list && Accept(kComma) && !At(kColon) && !At(kLeftBrace) && !At(kAt));
  const Span span = SpanFrom(begin);
  const ast::Expressions selectors = expressions_.Take(mark);
  Accept(kColon);
  return {selectors, ParseBlock(), span};
}

ast::Statement* Parser::ParseLoop(ast::Attributes attributes) {
  const Token keyword = *token_++;
  ast::Loop loop = {{StatementKind::kLoop}};  // Gathers the parts.
  const size_t scope = builder_.OpenScope();
  if (keyword.kind == kLoop) {
    loop.body = ParseBraces(ParseAttributes(), &loop);
  } else if (keyword.kind == kWhile) {
    loop.form = ast::LoopForm::kWhile;
    loop.condition = ParseExpression();
    loop.body = ParseBlock();
  } else {
    loop.form = ast::LoopForm::kFor;
    ParseForHeader(loop);
    loop.body = ParseBlock();
  }
  builder_.CloseScope(scope);
  return builder_.NewLoop(keyword.span, loop.form, loop.initializer, loop.condition, loop.body,
                          loop.continuing, loop.break_if, attributes);
}

// The `continuing` that may end the body of a `loop`, or the `break if` that may end that in turn.
void Parser::ParseLoopTail(ast::Loop& loop) {
  const Span keyword = token_->span;
  const bool in_continuing = loop.continuing != nullptr;
  if (!in_continuing && Accept(kContinuing)) {
    // `ParseBraces` comes back here at the end of the block, and must find it set.
    static constexpr ast::Block kBeingParsed = {{StatementKind::kBlock}, {}};
    loop.continuing = &kBeingParsed;
    const ast::Attributes attributes = ParseAttributes();
    const size_t scope = builder_.OpenScope();
    loop.continuing = ParseBraces(attributes, &loop);
    builder_.CloseScope(scope);
  } else if (in_continuing && At(kBreak)) {
    token_ += 2;
    loop.break_if = ParseExpression();
    ExpectSemicolon();
  } else {
    return;
  }
  if (!At(kRightBrace) && !At(kEnd)) {
    FailWith(keyword, "misplaced-statement",
             in_continuing ? "nothing can follow 'break if' in its 'continuing' block"
                           : "nothing can follow 'continuing' in its 'loop'");
  }
  if (halted() && RecoverInBlock(kContinuing)) ParseStatements();
}

void Parser::ParseForHeader(ast::Loop& loop) {
  const auto expect_semicolon = [this] { At(kSemicolon) ? SkipToken() : Fail("';'"); };
  Expect(kLeftParen, "'('");
  uint32_t condition = OpenAnyCondition();
  if (At(kVar) || At(kLet) || At(kConst)) {
    loop.initializer = ParseLocal();
  } else if (!At(kSemicolon)) {
    loop.initializer = ParseAssignmentOrCall();
  }
  CloseAnyCondition(condition);
  expect_semicolon();
  if (!At(kSemicolon)) loop.condition = ParseExpression();
  expect_semicolon();
  if (!At(kRightParen)) {
    condition = OpenAnyCondition();
    const ast::Statement* update = ParseAssignmentOrCall();
    CloseAnyCondition(condition);
    loop.continuing = builder_.NewBlock(update->span, arena_.Copy(ast::Statements(&update, 1)));
  }
  Expect(kRightParen, "')'");
}

}  // namespace umber::reader
