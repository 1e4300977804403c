// SPDX-License-Identifier: Apache-2.0
//
// The parser's tokens, scopes, errors and recovery.
#include "src/reader/parser.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "src/base/line_break.h"
#include "src/reader/advice.h"
#include "src/reader/reader.h"
#include "src/reader/text.h"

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

std::optional<ast::Omissions> Read(std::string_view source, ast::Module& module, Arena& arena,
                                   Diagnostics& diagnostics) {
  const std::optional<std::string_view> text = LoadSource(source, arena, diagnostics);
  if (!text) return std::nullopt;
  auto* symbols = arena.New<ast::SymbolTable>(arena, text->size());
  module.source = *text;
  module.symbols = symbols;
  return Parser(module, *symbols, arena, diagnostics).ParseModule();
}

Parser::Parser(ast::Module& module, ast::SymbolTable& symbols, Arena& arena,
               Diagnostics& diagnostics)
    : module_(module),
      arena_(arena),
      diagnostics_(diagnostics),
      lexer_(module.source, symbols, arena, diagnostics),
      bindings_(arena, std::min<size_t>(module.source.size() / 32 + 32, 1024)),
      shadowed_(arena, 32),
      filters_(arena),
      omitted_names_(arena),
      free_names_(arena, 32),
      expressions_(arena, 32),
      statements_(arena, 32),
      attributes_(arena, 4),
      clauses_(arena),
      parameters_(arena, 8),
      members_(arena),
      controls_(arena) {
  NextBatch();
}

void Parser::NextBatch() {
  const std::span<Token> batch = lexer_.NextBatch();
  token_ = batch.data();
  batch_end_ = token_ + batch.size();
  bindings_.GrowTo(module_.symbols->size() - 1);
}

Token Parser::ExpectName(const char* expected) {
  if (At(kIdentifier)) return *token_++;
  Fail(expected);
  return *token_;
}

bool Parser::StartsLine() const {
  const std::string_view gap = TextOf({token_[-1].span.end, token_->span.begin});
  for (size_t at = 0; at < gap.size(); ++at) {
    if (LineBreakLength(gap.substr(at)) != 0) return true;
  }
  return false;
}

void Parser::CloseScope(size_t mark) {
  --scope_;
  while (shadowed_.size() > mark) {
    const Shadowed shadowed = shadowed_.Pop();
    Binding& binding = bindings_[ast::IndexOf(shadowed.symbol)];
    binding.local = shadowed.local;
    binding.scope = shadowed.scope;
  }
}

void Parser::DeclareLocal(ast::Variable& variable) {
  variable.id = local_count_++;
  Binding& binding = bindings_[ast::IndexOf(variable.symbol)];
  if (binding.scope == scope_ && variable.symbol != ast::Symbol::kNone) [[unlikely]] {
    diagnostics_
        .Error(variable.span, "redeclaration", "'{}' is already declared in this scope",
               variable.name)
        .Note(binding.local->span, "'{}' is first declared here", variable.name);
  }
  shadowed_.Push({variable.symbol, binding.scope, binding.local});
  binding.local = &variable;
  binding.scope = scope_;
}

void Parser::Halt() {
  flawed_ = true;
  if (halted()) return;
  halted_at_ = token_;
  token_ = &halt_[1];
}

void Parser::Fail(const char* expected) {
  // What the lexer has reported needs no second error.
  if (!halted() && !At(kInvalid) && !(At(kEnd) && lexer_.skipped_text())) {
    ReportUnexpected(token_, expected, module_.source, diagnostics_);
  }
  Halt();
}

void Parser::FailWith(Span span, const char* code, const char* message) {
  if (!halted()) diagnostics_.Error(span, code, message);
  Halt();
}

void Parser::PassLimit(const char* code, const char* what, uint32_t limit) {
  if (halted()) return;
  diagnostics_.Error(token_->span, code, "this passes the limit of {} {}", limit, what);
  stopped_ = true;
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
  if (stopped_ || diagnostics_.full()) return false;
  token_ = halted_at_;
  OmitName(token_[-1]);
  return true;
}

// Other languages need no keyword before a declared name, so any name in omitted text may be one.
void Parser::OmitName(const Token& token) {
  if (token.kind != kIdentifier) return;
  const auto symbol = static_cast<ast::Symbol>(token.payload);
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
  for (int64_t depth = std::exchange(braces_, 0); !At(kEnd); SkipToken()) {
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
