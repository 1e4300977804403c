// SPDX-License-Identifier: Apache-2.0
//
// The module and its declarations.
#include <cstddef>
#include <cstdint>
#include <utility>

#include "src/base/inlining.h"
#include "src/reader/operands.h"
#include "src/reader/parser.h"

namespace umber::reader {

using ast::DeclarationKind;
using enum TokenKind;

// Adds the declaration just parsed, which is null only after an error, unless it must be left out.
void Parser::KeepDeclaration(ast::Declaration* declaration) {
  if (!std::exchange(flawed_, false)) [[likely]] {
    builder_.Add(*declaration);
  } else if (options_.keep_syntax && declaration != nullptr) {
    declaration->broken = true;
    builder_.Add(*declaration);
  } else {
    builder_.Drop();
    if (declaration != nullptr) omitted_names_.Push(declaration->symbol);
  }
}

void Parser::ParseFile() {
  bool directives_are_over = false;
  while (!At(kEnd)) {
    const Span first = token_->span;
    if (At(kEnable) || At(kRequires) || At(kDiagnostic)) {
      if (directives_are_over) {
        diagnostics_.Error(first, "misplaced-directive",
                           "'{}' must come before all declarations, and any stray ';'",
                           TextOf(first));
        fit_ = false;
      }
      ParseDirective();
      // What follows may need the extension that was meant.
      if (std::exchange(flawed_, false)) fit_ = false;
    } else if (At(kSemicolon)) {
      directives_are_over = true;
      SkipToken();
    } else {
      directives_are_over = true;
      KeepDeclaration(ParseDeclaration(first.begin, ParseAttributes()));
    }
    if (halted() && !RecoverInModule(first.begin)) break;
  }
  while (options_.keep_syntax && !lexer_.at_end()) NextBatch();
  if (lexer_.skipped_text()) fit_ = false;
}

template <typename Node>
UMBER_INLINE Node* Parser::ParseDeclaredName(DeclarationKind kind, const char* expected) {
  const Token name = ExpectName(expected);
  return builder_.NewDeclaration<Node>(kind, SymbolOf(name), name.span);
}

// The current token is `var`, `let`, `const` or `override`.
template <typename Node>
UMBER_INLINE Node* Parser::ParseVariable() {
  const TokenKind keyword = token_++->kind;
  const DeclarationKind kind = keyword == kLet     ? DeclarationKind::kLet
                               : keyword == kVar   ? DeclarationKind::kVar
                               : keyword == kConst ? DeclarationKind::kConst
                                                   : DeclarationKind::kOverride;
  const ast::Expression* space = nullptr;
  const ast::Expression* access = nullptr;
  if (keyword == kVar && Accept(kTemplateStart)) {
    space = ParseExpression();
    if (Accept(kComma) && !At(kTemplateEnd)) {
      access = ParseExpression();
      Accept(kComma);
    }
    Expect(kTemplateEnd, "'>'");
  }
  Node* variable = ParseDeclaredName<Node>(kind, "a name to declare");
  variable->written_space = space;
  variable->written_access = access;
  if (Accept(kColon)) variable->written_type = ParseType();
  if (Accept(kEqual)) {
    variable->initializer = ParseExpressionInline();
  } else if (keyword == kLet || keyword == kConst) {
    variable->initializer = FailExpression("'=' and an initializer");
  }
  return variable;
}

ast::Statement* Parser::ParseLocal() {
  const uint32_t begin = token_->span.begin;
  auto* variable = ParseVariable<ast::Variable>();
  variable->whole = SpanFrom(begin);
  return builder_.NewDeclare(variable->whole, *variable);
}

ast::Declaration* Parser::ParseDeclaration(uint32_t begin, ast::Attributes attributes) {
  if (!attributes.empty() && (At(kConst) || At(kStruct) || At(kAlias) || At(kConstAssert) ||
                              At(kEnable) || At(kRequires) || At(kDiagnostic))) {
    diagnostics_.Error(attributes[0].span, "misplaced-attribute", "'{}' cannot have attributes",
                       TextOf(token_->span));
    Halt();
  }

  ast::Declaration* declaration = nullptr;
  switch (token_->kind) {
    case kFn: declaration = ParseFunction(); break;
    case kStruct: declaration = ParseStruct(); break;
    case kVar:
    case kConst:
    case kOverride:
      declaration = ParseVariable<ast::ModuleVariable>();
      ExpectSemicolon();
      break;
    case kAlias: {
      ++token_;
      auto* alias = ParseDeclaredName<ast::Alias>(DeclarationKind::kAlias, "a name for the alias");
      Expect(kEqual, "'='");
      alias->written_type = ParseType();
      ExpectSemicolon();
      declaration = alias;
      break;
    }
    case kConstAssert: {
      auto* assertion = builder_.NewDeclaration<ast::ModuleAssert>(
          DeclarationKind::kConstAssert, ast::Symbol::kNone, token_++->span);
      assertion->condition = ParseExpression();
      declaration = assertion;
      ExpectSemicolon();
      break;
    }
    default: Fail("a declaration"); return nullptr;
  }
  declaration->whole = SpanFrom(begin);
  declaration->attributes = attributes;
  return declaration;
}

List<ast::Variable*> Parser::ParseParameters(TokenKind close) {
  parameters_.Clear();
  while (!At(close)) {
    const uint32_t condition = OpenAnyCondition();
    const uint32_t begin = token_->span.begin;
    const ast::Attributes attributes = ParseAttributes();
    auto* parameter = ParseDeclaredName<ast::Variable>(DeclarationKind::kParameter, "a parameter");
    parameter->attributes = attributes;
    Expect(kColon, "':' and the parameter's type");
    parameter->written_type = ParseType();
    parameter->whole = SpanFrom(begin);
    parameters_.Push(parameter);
    CloseAnyCondition(condition);
    if (!Accept(kComma)) break;
  }
  return parameters_.list();
}

ast::Declaration* Parser::ParseFunction() {
  ++token_;
  auto* function =
      ParseDeclaredName<ast::Function>(DeclarationKind::kFunction, "a name for the function");
  Expect(kLeftParen, "'('");
  const List<ast::Variable*> parameters = ParseParameters(kRightParen);
  Expect(kRightParen, "',' or ')'");
  if (Accept(kArrow)) {
    function->return_attributes = ParseAttributes();
    function->written_return_type = ParseType();
  } else if (!At(kLeftBrace) && !At(kAt)) {
    Fail("'->' or '{'");
  }

  // Parameters are in scope in the body alone, and share its scope.
  const ast::Attributes body_attributes = ParseAttributes();
  const size_t scope = builder_.OpenFunction(*function, parameters);
  builder_.CloseFunction(*function, scope, ParseBraces(body_attributes));
  return function;
}

List<ast::MemberDeclaration> Parser::ParseMembers(TokenKind close) {
  members_.Clear();
  do {
    const uint32_t condition = OpenAnyCondition();
    const uint32_t begin = token_->span.begin;
    const ast::Attributes attributes = ParseAttributes();
    const Token name = ExpectName("a member");
    Expect(kColon, "':' and the member's type");
    const ast::Expression* type = ParseType();
    members_.Push(
        {TextOf(name.span), SymbolOf(name), name.span, attributes, type, SpanFrom(begin)});
    CloseAnyCondition(condition);
  } while (Accept(kComma) && !At(close));
  return members_.list();
}

ast::Declaration* Parser::ParseStruct() {
  ++token_;
  auto* structure = ParseDeclaredName<ast::StructDeclaration>(DeclarationKind::kStruct,
                                                              "a name for the structure");
  const bool has_brace = At(kLeftBrace);
  Expect(kLeftBrace, "'{'");
  structure->members = arena_.Copy(ParseMembers(kRightBrace));
  Expect(kRightBrace, "',' or '}'");
  if (halted() && has_brace) open_.braces = 1;  // For recovery to close.
  return structure;
}

}  // namespace umber::reader
