// SPDX-License-Identifier: Apache-2.0
//
// Splits the source into tokens, and discovers template lists in the same pass.
//
// Tokens come in batches that reuse one small buffer. A batch ends with a semicolon, which no
// template list spans and past which the parser never looks, or with the end of the source.
#ifndef UMBER_SRC_READER_LEXER_H_
#define UMBER_SRC_READER_LEXER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/module.h"
#include "src/ast/names/symbol.h"
#include "src/ast/types/value.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "src/reader/number.h"
#include "src/reader/token.h"

namespace umber::reader {

class Lexer {
 public:
  // Tokens and comments are also added to `kept`, unless it is null.
  Lexer(ast::SymbolTable& symbols, bool has_placeholders, Vector<ast::SourceToken>* kept,
        Arena& arena, Diagnostics& diagnostics);

  // `file` comes from `LoadFile`.
  void Start(const SourceMap::File& file);

  // Replaces the last batch, whose final token is kept just before the new one.
  std::span<Token> NextBatch();

  // Of a number in the current batch. One that was reported has a stand-in of the same type.
  const ast::Value* ValueOf(const Token& number) const { return values_[number.payload]; }

  // Whether the current batch is the file's last.
  bool at_end() const { return last_.kind == TokenKind::kEnd; }
  // Whether text of this file was reported and left out.
  bool skipped_text() const { return skipped_text_; }

 private:
  // A `<` that may turn out to start a template list.
  struct Candidate {
    uint32_t token;
    int32_t depth;
  };

  // These set the kind and payload of `token`, and return its size or its end. `text` is its first
  // byte. The kind is `kHalt` where the text makes no token.
  size_t ReadWord(const char* text, Token& token);
  const char* ReadOther(const char* text, Token& token);
  const char* ReadLongWord(const char* text, Token& token);
  const char* ReadLiteral(const char* text, Token& token);
  const char* ReadLess(const char* text, Token& token);
  const char* ReadGreater(const char* text, Token& token);
  const char* ReadPlaceholder(const char* text, Token& token);
  const char* ReadUnusual(const char* text, Token& token);

  // These return where the next token may start.
  const char* SkipBlockComment(const char* text);
  const char* SkipPreprocessorLine(const char* text);

  std::span<Token> EndBatch(Token* last);
  void KeepSkipped(const char* text, const char* end);
  void Keep(std::span<Token> batch);
  void DropCandidatesAtThisDepth();
  void ReportNumber(const char* text, Number& number);
  Token* Grow();
  Span SpanOf(const char* begin, const char* end) const {
    return {base_ + static_cast<uint32_t>(begin - source_),
            base_ + static_cast<uint32_t>(end - source_)};
  }

  const char* source_ = nullptr;
  uint32_t base_ = 0;  // The offset of the file. Until a batch ends, its spans leave this out.
  ast::SymbolTable& symbols_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  std::span<Token> buffer_;
  Token last_;
  Vector<const ast::Value*> values_;
  Vector<Candidate> candidates_;
  Vector<ast::SourceToken>* kept_;
  Vector<ast::SourceToken> skipped_;  // To be kept with the current batch.
  int32_t depth_ = 0;                 // Of parentheses and brackets. Only differences matter.
  bool has_placeholders_;
  bool skipped_text_ = false;
};

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_LEXER_H_
