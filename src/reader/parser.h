// SPDX-License-Identifier: Apache-2.0
//
// The parser: recursive descent, which makes its nodes through `ast::Builder`.
//
// After a syntax error the parser halts: every token reads as `kHalt`, so each rule falls through
// to its end without a check of its own, until the loop over statements or declarations recovers.
// What is built meanwhile has stand-ins for its missing parts. That statement or declaration is
// left out, or with `keep_syntax` is marked `broken`.
//
// It reads WGSL. The linker's subclass adds WESL, through hooks that WGSL never reaches.
#ifndef UMBER_SRC_READER_PARSER_H_
#define UMBER_SRC_READER_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/builder.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/module.h"
#include "src/ast/names/symbol.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "src/reader/lexer.h"
#include "src/reader/reader.h"
#include "src/reader/token.h"

namespace umber::reader {

// Its destructor is not virtual, because `Arena::Abandon` may skip it.
class Parser {  // NOLINT(cppcoreguidelines-virtual-class-destructor)
 public:
  // `fragment` is null when whole files are read.
  Parser(ast::Builder& builder, ReadOptions options, const Fragment* fragment);

  void Start(const SourceMap::File& file);
  void ParseFile();
  ast::Omissions omissions() const;

  // The parts that a fragment may be. A list lasts until the parser is next used, and ends before
  // `close`.
  ast::Expression* ParseExpression();
  ast::Statements ParseStatementList();
  ast::Attributes ParseAttributes() {
    return At(TokenKind::kAt) ? ParseAttributeList() : ast::Attributes();
  }
  List<ast::Variable*> ParseParameters(TokenKind close);
  List<ast::MemberDeclaration> ParseMembers(TokenKind close);
  void ExpectEnd(const char* expected) {
    if (!At(TokenKind::kEnd)) Fail(expected);
  }

 protected:
  // The hooks. The first may change a new batch in place, and move `batch_end_` down; it is called
  // only if `adapts_batches_` is set. The others are called at a `kCondition`, which it has made.
  virtual void AdaptBatch() {}
  virtual ast::Statement* ParseConditionalStatement() { return nullptr; }
  // These stand around the item of a list. The first returns a number other than 0 for the second.
  virtual uint32_t OpenCondition() { return 0; }
  virtual void CloseCondition(uint32_t /*condition*/) {}
  uint32_t OpenAnyCondition() { return At(TokenKind::kCondition) ? OpenCondition() : 0; }
  void CloseAnyCondition(uint32_t condition) {
    if (condition != 0) [[unlikely]] {
      CloseCondition(condition);
    }
  }

  // Tokens and errors: parser.cc.
  bool At(TokenKind kind) const { return token_->kind == kind; }
  // `Accept` and `Expect` are not for semicolons, which may end a batch.
  bool Accept(TokenKind kind) {
    if (!At(kind)) return false;
    ++token_;
    return true;
  }
  void Expect(TokenKind kind, const char* expected) {
    if (!Accept(kind)) Fail(expected);
  }
  void SkipToken() {
    if (++token_ == batch_end_) [[unlikely]] {
      NextBatch();
    }
  }
  void ExpectSemicolon() { At(TokenKind::kSemicolon) ? SkipToken() : MissSemicolon(); }
  const Token& ExpectName(const char* expected) {
    if (At(TokenKind::kIdentifier)) return *token_++;
    Fail(expected);
    return *token_;
  }
  // From `begin` to the end of the last token taken.
  Span SpanFrom(uint32_t begin) const { return {begin, token_[-1].span.end}; }
  std::string_view TextOf(Span span) const {
    return {file_.text.data() + (span.begin - file_.begin), span.end - span.begin};
  }
  bool halted() const { return At(TokenKind::kHalt); }
  void NextBatch();
  bool StartsLine() const;

  // Reports what was expected, with any advice, and halts.
  [[gnu::cold]] void Fail(const char* expected);
  [[gnu::cold]] void FailWith(Span span, const char* code, const char* message);
  [[gnu::cold]] void MissSemicolon();
  void Halt();
  bool Resume();
  void OmitName(const Token& token);
  [[gnu::cold]] bool RecoverInBlock(TokenKind statement_start);
  [[gnu::cold]] bool RecoverInModule(uint32_t declaration_begin);

  // operands.h
  ast::Expression* ParseExpressionInline();
  ast::Expression* ParseUnary();
  ast::Identifier* ParseIdentifier();
  ast::Expression* ParseLiteral(const ast::Value* value);

  // parse_expression.cc
  ast::Expression* ParseOperators(ast::Expression* left, uint32_t begin,
                                  uint32_t least_precedence = 1);
  ast::Expression* ParseCallOrTemplated();
  ast::Expression* ParsePrefixed(ast::Op op);
  ast::Expression* ParsePrimary();
  ast::Expression* ParseParenthesized();
  ast::Expression* ParseAccessors(ast::Expression* object, uint32_t begin);
  ast::Expression* ParseMemberNames(ast::Expression* object, uint32_t begin);
  ast::Expression* ParseIndices(ast::Expression* object, uint32_t begin);
  ast::Identifier* ParseTemplated();
  ast::Identifier* ParseLongTemplated();
  ast::Expressions ParseArguments(TokenKind close);
  ast::Expressions ParseArgumentsInline(TokenKind close);
  const ast::Expression* ParseType();
  const ast::Expression* ParseTypeName();
  Placeholder TakePlaceholder();
  ast::Expression* ParsePlaceholder();
  void EnterNesting();
  [[gnu::cold]] ast::Expression* FailExpression(const char* expected);
  void CheckMixing(const ast::Expression& operand, const Token& operator_token);
  [[gnu::cold]] void ReportMixing(const ast::Expression& operand, Span operator_span);

  // parse_statement.cc
  ast::Block* ParseBlock();
  ast::Block* ParseBlock(ast::Attributes attributes);
  ast::Block* ParseBraces(ast::Attributes attributes, ast::Loop* loop = nullptr);
  bool OpenBrace();
  void CloseBrace(Span open);
  bool StartsStatement();
  void ParseStatements();
  bool ParseStatementPlaceholder();
  ast::Statement* ParseStatement();
  ast::Statement* ParseCompoundStatement(ast::Attributes attributes);
  ast::Statement* ParseAssignmentOrCall();
  ast::Statement* ParseKeywordStatement(ast::StatementKind kind);
  ast::Statement* ParseIf(ast::Attributes attributes);
  ast::Statement* ParseSwitch(ast::Attributes attributes);
  ast::Clause ParseClause();
  ast::Statement* ParseLoop(ast::Attributes attributes);
  void ParseLoopTail(ast::Loop& loop);
  void ParseForHeader(ast::Loop& loop);

  // parse_declaration.cc
  void KeepDeclaration(ast::Declaration* declaration);
  ast::Declaration* ParseDeclaration(uint32_t begin, ast::Attributes attributes);
  template <typename Node>
  Node* ParseDeclaredName(ast::DeclarationKind kind, const char* expected);
  template <typename Node>
  Node* ParseVariable();
  ast::Statement* ParseLocal();
  ast::Declaration* ParseFunction();
  ast::Declaration* ParseStruct();

  // parse_attribute.cc
  ast::Attributes ParseAttributeList();
  void ParseAttribute();
  bool ParseNumberedAttribute();
  bool ParseAttributeExpressions(ast::Attribute& attribute);
  void ParseAttributeNames(ast::Attribute& attribute);
  bool ParseEarlyDepthTest(ast::Attribute& attribute);
  const ast::DiagnosticControl* ParseDiagnosticControl();
  void ParseDirective();
  void ParseExtension(bool is_enable);
  // The index in `names` of the next token, or an error that lists them as `what`s. It lists only
  // those that `offer` returns, if there is one.
  using Offer = List<std::string_view> (Parser::*)() const;
  std::optional<size_t> ParseNameIn(List<std::string_view> names, const char* code,
                                    const char* what, Offer offer = nullptr);
  // These are offers. They run after the unknown name is taken.
  [[gnu::cold]] List<std::string_view> AttributesThatFit() const;
  template <bool kIsEnable>
  [[gnu::cold]] List<std::string_view> ExtensionsThatFit() const;
  [[gnu::cold]] void ReportUnknownName(Severity severity, const char* code, const char* what,
                                       List<std::string_view> names, Span span);

  SourceMap::File file_;
  Token* token_ = nullptr;
  Token* batch_end_ = nullptr;
  Token* halted_at_ = nullptr;
  Token halt_[2];  // The second is `token_` while halted.
  bool adapts_batches_ = false;
  bool fit_ = true;
  bool flawed_ = false;  // The statement or declaration being parsed has a syntax error.
  bool omits_statements_ = false;

  uint32_t nesting_ = 0;
  ast::Nesting open_;  // The braces and `else if` clauses around the current token.
  uint32_t warnings_ = 0;

  const ReadOptions options_;
  const Fragment* fragment_;
  ast::Builder& builder_;
  ast::Module& module_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  Lexer lexer_;
  Vector<ast::Symbol> omitted_names_;

  // Scratch stacks.
  Vector<const ast::Expression*> expressions_;
  Vector<const ast::Statement*> statements_;
  Vector<ast::Attribute> attributes_;
  Vector<ast::Clause> clauses_;
  Vector<ast::Variable*> parameters_;
  Vector<ast::MemberDeclaration> members_;
};

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_PARSER_H_
