// SPDX-License-Identifier: Apache-2.0
//
// The parser's tokens, errors and recovery.
#include "src/reader/parser.h"

#include <span>
#include <utility>

#include "src/base/line_break.h"
#include "src/reader/advice.h"

namespace umber::reader {
namespace {

using enum TokenKind;

bool StartsOnlyStatements(TokenKind kind) {
  return kind == kLet || kind == kVar || kind == kConst || kind == kReturn || kind == kIf ||
         kind == kFor || kind == kWhile || kind == kLoop || kind == kSwitch;
}

// Two names in a row are how other languages start one.
bool StartsDeclaration(const Token* token) {
  const TokenKind kind = token->kind;
  if (kind == kIdentifier) return token[1].kind == kIdentifier;
  return kind == kAt || kind == kVar || kind == kConst || kind == kOverride || kind == kAlias ||
         kind == kConstAssert;
}

}  // namespace

Parser::Parser(ast::Builder& builder, ReadOptions options, const Fragment* fragment)
    : options_(options),
      fragment_(fragment),
      builder_(builder),
      module_(builder.module()),
      arena_(builder.arena()),
      diagnostics_(builder.diagnostics()),
      lexer_(builder.symbols(), fragment != nullptr,
             options.keep_syntax ? &module_.tokens : nullptr, arena_, diagnostics_),
      omitted_names_(arena_),
      expressions_(arena_, fragment != nullptr ? 0 : 32),
      statements_(arena_, fragment != nullptr ? 0 : 32),
      attributes_(arena_, fragment != nullptr ? 0 : 4),
      clauses_(arena_),
      parameters_(arena_, fragment != nullptr ? 0 : 8),
      members_(arena_) {}

void Parser::Start(const SourceMap::File& file) {
  file_ = file;
  open_ = {};
  lexer_.Start(file);
  NextBatch();
}

ast::Omissions Parser::omissions() const {
  return {omits_statements_, omitted_names_.list(), !fit_ || diagnostics_.full()};
}

void Parser::NextBatch() {
  const std::span<Token> batch = lexer_.NextBatch();
  token_ = batch.data();
  batch_end_ = token_ + batch.size();
  builder_.AdmitSymbols();
  if (adapts_batches_) AdaptBatch();
}

bool Parser::StartsLine() const {
  const std::string_view gap = TextOf({token_[-1].span.end, token_->span.begin});
  for (size_t at = 0; at < gap.size(); ++at) {
    if (LineBreakLength(gap.substr(at)) != 0) return true;
  }
  return false;
}

void Parser::Halt() {
  flawed_ = true;
  if (halted()) return;
  halted_at_ = token_;
  // What is cut short reaches up to the offending token, and what is missing lies there.
  halt_[0].span = halt_[1].span = {token_->span.begin, token_->span.begin};
  token_ = &halt_[1];
}

void Parser::Fail(const char* expected) {
  // What the lexer has reported needs no second error.
  if (!halted() && !At(kInvalid) && !(At(kEnd) && lexer_.skipped_text())) {
    ReportUnexpected(token_, expected, file_, arena_, diagnostics_);
  }
  Halt();
}

void Parser::FailWith(Span span, const char* code, const char* message) {
  if (!halted()) diagnostics_.Error(span, code, message);
  Halt();
}

// Where the semicolon is all that is missing, parsing goes on as if it were there.
void Parser::MissSemicolon() {
  if (halted()) return;
  const bool starts_next = IsWord(token_->kind) || At(kAt) || At(kEnd);
  if (!At(kRightBrace) && !(starts_next && StartsLine())) return Fail("';'");
  const Span last = token_[-1].span;
  diagnostics_.Error(last, "missing-semicolon", "expected ';' after this")
      .Fix({last.end, last.end}, ";");
}

bool Parser::Resume() {
  if (diagnostics_.full()) return false;
  token_ = halted_at_;
  OmitName(token_[-1]);
  return true;
}

// Other languages need no keyword before a declared name, so any name in omitted text may be one.
void Parser::OmitName(const Token& token) {
  if (token.kind != kIdentifier) return;
  const ast::Symbol symbol = SymbolOf(token);
  if (module_.symbols->PredeclaredOf(symbol).denotes == ast::Denotes::kNothing) {
    omitted_names_.Push(symbol);
  }
}

// Skips the rest of a statement. Stays halted if the function's body seems to be over.
bool Parser::RecoverInBlock(TokenKind statement_start) {
  if (!Resume()) return false;
  bool in_for_header = statement_start == kFor;
  // The offending token is skipped even if it could start a statement, so that parsing moves on.
  for (uint32_t depth = 0, skipped = 0;; ++skipped) {
    const TokenKind kind = token_->kind;
    if (kind == kEnd || kind == kFn || kind == kStruct) {
      Halt();
      return false;
    }
    if (depth == 0) {
      if (kind == kRightBrace) return true;
      if (skipped != 0 && StartsOnlyStatements(kind) && StartsLine()) return true;
    }
    OmitName(*token_);
    SkipToken();
    if (kind == kLeftBrace) ++depth;
    if (kind == kRightBrace && --depth == 0) {
      in_for_header = false;
      if (!At(kElse) && StartsLine()) return true;
    }
    if (kind == kSemicolon && depth == 0 && !in_for_header && !At(kElse)) return true;
  }
}

// Skips to the next declaration.
bool Parser::RecoverInModule(uint32_t declaration_begin) {
  if (!Resume()) return false;
  for (int64_t depth = std::exchange(open_, {}).braces; !At(kEnd); SkipToken()) {
    if (token_->span.begin != declaration_begin) {
      if (At(kFn) || At(kStruct)) break;
      const TokenKind before = token_[-1].kind;
      const bool follows_declaration = before == kSemicolon || before == kRightBrace;
      if (depth <= 0 && follows_declaration && StartsDeclaration(token_)) break;
    }
    OmitName(*token_);
    if (At(kLeftBrace)) ++depth;
    // After a stray brace, what was read as module scope may be the rest of a function.
    if (At(kRightBrace) && --depth < 0) fit_ = false;
  }
  return true;
}

}  // namespace umber::reader
