// SPDX-License-Identifier: Apache-2.0
//
// Splits the source into tokens.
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
#include "src/reader/template_lists.h"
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
  // Turns an address in a file into an offset of the `SourceMap`, with one addition that may wrap.
  class Offsets {
   public:
    Offsets() = default;
    explicit Offsets(const SourceMap::File& file) : bias_(file.begin - LowBits(file.text.data())) {}
    uint32_t Of(const char* text) const { return LowBits(text) + bias_; }

   private:
    static uint32_t LowBits(const char* text) {
      return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(text));
    }
    uint32_t bias_ = 0;
  };

  // These set the kind and payload of `token`, and return its end. `text` is its first byte.
  // The kind is `kHalt` where the text makes no token.
  const char* ReadWord(const char* text, Token& token);
  const char* ReadLongWord(const char* text, Token& token);
  const char* ReadLiteral(const char* text, Token& token);
  const char* ReadGreater(const char* text, Token& token);
  const char* ReadOther(const char* text, Token& token);
  const char* ReadPlaceholder(const char* text, Token& token);
  const char* ReadUnusual(const char* text, Token& token);

  // These return where the next token may start.
  const char* SkipBlockComment(const char* text);
  const char* SkipPreprocessorLine(const char* text);

  std::span<Token> EndBatch(Token* last, const char* end);
  void KeepSkipped(const char* text, const char* end);
  void Keep(std::span<Token> batch);
  [[gnu::cold]] Number ReportNumber(const char* text, Number number);
  [[gnu::cold]] Token* Grow();
  Span SpanOf(const char* begin, const char* end) const {
    return {offsets_.Of(begin), offsets_.Of(end)};
  }

  const char* next_ = nullptr;  // Where the next batch starts.
  Offsets offsets_;
  ast::SymbolTable& symbols_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  Token* buffer_;
  Token* buffer_end_;
  Token last_;
  Vector<const ast::Value*> values_;
  TemplateLists template_lists_;
  Vector<ast::SourceToken>* kept_;
  Vector<ast::SourceToken> skipped_;  // To be kept with the current batch.
  bool has_placeholders_;
  bool skipped_text_ = false;
};

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_LEXER_H_
