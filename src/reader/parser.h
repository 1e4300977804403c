// SPDX-License-Identifier: Apache-2.0
//
// The parser: recursive descent, which also binds function-scope names.
//
// After a syntax error the parser halts: every token reads as `kHalt`, so each rule falls through
// to its end without a check of its own, until the loop over statements or declarations recovers.
// What is built meanwhile may have null parts, so that statement or declaration is left out.
#ifndef UMBER_SRC_READER_PARSER_H_
#define UMBER_SRC_READER_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/module.h"
#include "src/ast/omissions.h"
#include "src/ast/statement.h"
#include "src/ast/symbol.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "src/reader/lexer.h"
#include "src/reader/token.h"

namespace umber::reader {

class Parser {
 public:
  Parser(ast::Module& module, ast::SymbolTable& symbols, Arena& arena, Diagnostics& diagnostics);

  // Returns nothing if the tree is not fit to resolve.
  std::optional<ast::Omissions> ParseModule();

 private:
  // An expression, and the height of its tree.
  struct Subtree {
    ast::Expression* node;
    size_t height;
  };

  // What a symbol means here.
  struct Binding {
    const ast::Declaration* local = nullptr;
    uint32_t scope = 0;    // The depth at which `local` is declared.
    uint32_t free_in = 0;  // `declaration_count_` when it was last found free.
  };
  struct Shadowed {
    ast::Symbol symbol;
    uint32_t scope;
    const ast::Declaration* local;
  };
  struct Filter {
    const ast::DiagnosticControl* control;
    uint32_t list;  // Where the attributes that hold it begin; `UINT32_MAX` for a directive.
  };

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
  Token ExpectName(const char* expected);
  // From `begin` to the end of the last token taken.
  Span SpanFrom(uint32_t begin) const { return {begin, token_[-1].span.end}; }
  std::string_view TextOf(Span span) const {
    return {module_.source.data() + span.begin, span.end - span.begin};
  }
  bool halted() const { return At(TokenKind::kHalt); }
  void NextBatch();
  bool StartsLine() const;

  // Reports what was expected, with any advice, and halts.
  [[gnu::cold]] void Fail(const char* expected);
  [[gnu::cold]] void FailWith(Span span, const char* code, const char* message);
  // Reports a limit, and halts for good.
  [[gnu::cold]] void PassLimit(const char* code, const char* what, uint32_t limit);
  [[gnu::cold]] void MissSemicolon();
  void Halt();
  bool Resume();
  void OmitName(const Token& token);
  [[gnu::cold]] bool RecoverInBlock(TokenKind statement_start);
  [[gnu::cold]] bool RecoverInModule(uint32_t declaration_begin);

  // Scopes: parser.cc.
  size_t OpenScope() {
    ++scope_;
    return shadowed_.size();
  }
  void CloseScope(size_t mark);
  void DeclareLocal(ast::Variable& variable);

  // parse_expression.cc
  const ast::Expression* ParseExpression();
  Subtree ParseSubtree();
  Subtree ParseOperators(Subtree left, uint32_t begin, uint32_t least_precedence);
  const ast::Expression* ParseTarget();
  Subtree ParseUnary();
  Subtree ParseCallOrTemplated();
  Subtree ParsePrefixed(ast::Op op);
  Subtree ParsePrimary();
  Subtree ParseParenthesized();
  Subtree ParseAccessors(Subtree object, uint32_t begin);
  Subtree ParseIdentifier();
  Subtree ParseTemplated();
  Subtree ParseLiteral(const ast::Value* value);
  ast::Expressions ParseArguments(TokenKind close, size_t& height);
  const ast::Expression* ParseType();
  void CheckF16Enabled(Span literal);
  void Bind(ast::Identifier& identifier);
  bool EnterNesting();
  Subtree Parent(ast::Expression* node, size_t child_height);
  [[gnu::cold]] Subtree FailExpression(const char* expected);
  void CheckMixing(const ast::Expression& operand, const Token& operator_token);

  // parse_statement.cc
  const ast::Block* ParseBlock();
  const ast::Block* ParseBlock(ast::Attributes attributes);
  const ast::Block* ParseBraces(ast::Attributes attributes, ast::Loop* loop = nullptr);
  bool OpenBrace();
  void CloseBrace(Span open);
  bool StartsStatement();
  void ParseStatements();
  const ast::Statement* ParseStatement();
  const ast::Statement* ParseCompoundStatement(ast::Attributes attributes);
  const ast::Statement* ParseLocal();
  const ast::Statement* ParseAssignmentOrCall();
  const ast::Statement* ParseKeywordStatement(ast::StatementKind kind);
  const ast::Statement* ParseIf(ast::Attributes attributes);
  const ast::Statement* ParseSwitch(ast::Attributes attributes);
  ast::Clause ParseClause(uint32_t& selector_count);
  const ast::Statement* ParseLoop(ast::Attributes attributes);
  void ParseLoopTail(ast::Loop& loop);
  void ParseForHeader(ast::Loop& loop);

  // parse_declaration.cc
  const ast::Declaration* ParseDeclaration(uint32_t id);
  void ParseDeclaredName(ast::Declaration& declaration, const char* expected);
  void ParseVariable(ast::Variable& variable);
  ast::Declaration* ParseFunction();
  ast::Declaration* ParseStruct();

  // parse_attribute.cc
  ast::Attributes ParseAttributes() {
    return At(TokenKind::kAt) ? ParseAttributeList() : ast::Attributes();
  }
  ast::Attributes ParseAttributeList();
  void ParseAttribute(uint32_t list);
  void ParseAttributeExpressions(ast::Attribute& attribute);
  void ParseAttributeNames(ast::Attribute& attribute);
  const ast::DiagnosticControl* ParseDiagnosticControl(uint32_t list);
  void ParseDirective();
  void ParseExtension(bool is_enable);
  // The index in `names` of the next token, or an error that lists them as `what`s.
  std::optional<size_t> ParseNameIn(List<std::string_view> names, const char* code,
                                    const char* what);
  [[gnu::cold]] void ReportUnknownName(Severity severity, const char* code, const char* what,
                                       List<std::string_view> names, Span span);

  Token* token_ = nullptr;
  Token* batch_end_ = nullptr;
  Token* halted_at_ = nullptr;
  Token halt_[2];  // The second is `token_` while halted.
  bool fit_ = true;
  bool flawed_ = false;  // The statement or declaration being parsed must be left out.
  bool omits_statements_ = false;
  bool stopped_ = false;
  bool reported_f16_ = false;

  uint32_t nesting_ = 0;
  uint32_t braces_ = 0;
  uint32_t statement_depth_ = 0;
  uint32_t scope_ = 0;
  uint32_t local_count_ = 0;
  uint32_t declaration_count_ = 0;  // With the one being parsed.
  uint32_t warnings_ = 0;

  ast::Module& module_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  Lexer lexer_;
  Vector<Binding> bindings_;  // By symbol.
  Vector<Shadowed> shadowed_;
  Map<uint64_t, Filter> filters_;  // By the two symbols of a rule.
  Vector<ast::Symbol> omitted_names_;

  // Scratch stacks.
  Vector<const ast::Identifier*> free_names_;
  Vector<const ast::Expression*> expressions_;
  Vector<const ast::Statement*> statements_;
  Vector<ast::Attribute> attributes_;
  Vector<ast::Clause> clauses_;
  Vector<ast::Variable*> parameters_;
  Vector<ast::MemberDeclaration> members_;
  Vector<ast::DiagnosticControl> controls_;
};

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_PARSER_H_
