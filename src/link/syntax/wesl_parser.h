// SPDX-License-Identifier: Apache-2.0
//
// The parser of WESL: that of WGSL, with imports, paths, conditions and visibility.
//
// Most of the work is done on each batch of tokens, before the rules of WGSL see it. A path becomes
// one identifier, and a condition one token in front of the other attributes of its node.
#ifndef UMBER_SRC_LINK_SYNTAX_WESL_PARSER_H_
#define UMBER_SRC_LINK_SYNTAX_WESL_PARSER_H_

#include <cstddef>
#include <cstdint>

#include "src/ast/builder.h"
#include "src/base/vector.h"
#include "src/link/syntax/wesl.h"
#include "src/reader/parser.h"

namespace umber::link {

class WeslParser final : public reader::Parser {
 public:
  WeslParser(ast::Builder& builder, reader::ReadOptions options, WeslSyntax& syntax);

  // In place of `ParseFile`.
  void ParseModule();

 private:
  using Token = reader::Token;
  // The parts of a file, in the order that they must have.
  enum class Section : uint8_t { kImports, kDirectives, kDeclarations };

  // tokens.cc
  void AdaptBatch() override;
  Token* JoinSeparators();
  const Token* JoinPath(const Token* first, const Token& before, Token& path);
  bool StartsCondition(const Token* token) const;
  Token ReadCondition(const Token*& token);
  bool ReadTerms(const Token*& token, uint32_t depth);
  bool ReadOperand(const Token*& token, uint32_t depth);
  bool IsWord(const Token& token, std::string_view text) const {
    return reader::IsWord(token.kind) && TextOf(token.span) == text;
  }
  // Reserved words may name features and modules.
  static bool IsName(const Token& token) {
    return token.kind == reader::TokenKind::kIdentifier ||
           token.kind == reader::TokenKind::kReserved;
  }
  bool IsSegment(const Token& token) const;

  // wesl_parser.cc
  uint32_t OpenCondition() override;
  void CloseCondition(uint32_t number) override;
  ast::Statement* ParseConditionalStatement() override;
  ast::Statement* ParseConditionalTail();
  void ParseItem(uint32_t begin);
  void EnterSection(Section section, const char* what);
  void ParseWeslDirective();
  void ParseModuleAttribute();
  Visibility ParseVisibility();

  // imports.cc
  void ParseImport(Import statement);
  void ParseImportTree(const Import& statement, uint32_t depth);
  void TakeSegment();

  WeslSyntax& syntax_;
  Section section_ = Section::kImports;
  Vector<Condition> read_conditions_;  // By the payload of their tokens.
  Vector<Term> terms_;
  Vector<Segment> segments_;
  Vector<char> path_text_;
  // The condition that closed last, and where an `@elif` or `@else` must begin to follow it.
  uint32_t last_condition_ = 0;
  uint32_t next_sibling_ = UINT32_MAX;
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_SYNTAX_WESL_PARSER_H_
