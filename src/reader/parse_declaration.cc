// SPDX-License-Identifier: Apache-2.0
//
// The module and its declarations.
#include <cstddef>
#include <cstdint>

#include "src/base/limits.h"
#include "src/reader/parser.h"

namespace umber::reader {

using ast::DeclarationKind;
using enum TokenKind;

std::optional<ast::Omissions> Parser::ParseModule() {
  const size_t guess = module_.source.size() / 256 + 8;
  Vector<const ast::Declaration*> declarations(arena_, guess);
  Vector<List<const ast::Identifier*>> free_names(arena_, guess);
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
      const ast::Declaration* declaration =
          ParseDeclaration(static_cast<uint32_t>(declarations.size()));
      const List<const ast::Identifier*> names = free_names_.Take(0);
      if (!std::exchange(flawed_, false)) [[likely]] {
        declarations.Push(declaration);
        free_names.Push(names);
      } else if (declaration != nullptr) {
        omitted_names_.Push(declaration->symbol);
      }
    }
    if (halted() && !RecoverInModule(first.begin)) break;
  }
  module_.declarations = declarations.list();
  module_.free_names = free_names.list();
  module_.diagnostic_controls = controls_.list();
  if (!fit_ || stopped_ || diagnostics_.full() || lexer_.skipped_text()) return std::nullopt;
  return ast::Omissions{omits_statements_, omitted_names_.list()};
}

const ast::Declaration* Parser::ParseDeclaration(uint32_t id) {
  ++declaration_count_;
  const ast::Attributes attributes = ParseAttributes();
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
    case kOverride: {
      auto* variable = arena_.New<ast::ModuleVariable>();
      ParseVariable(*variable);
      ExpectSemicolon();
      declaration = variable;
      break;
    }
    case kAlias: {
      auto* alias = arena_.New<ast::Alias>(ast::Declaration{.kind = DeclarationKind::kAlias});
      ++token_;
      ParseDeclaredName(*alias, "a name for the alias");
      Expect(kEqual, "'='");
      alias->written_type = ParseType();
      ExpectSemicolon();
      declaration = alias;
      break;
    }
    case kConstAssert: {
      const ast::Declaration header = {.kind = DeclarationKind::kConstAssert,
                                       .span = token_++->span};
      declaration = arena_.New<ast::ModuleAssert>(header, ParseExpression());
      ExpectSemicolon();
      break;
    }
    default: Fail("a declaration"); return nullptr;
  }
  declaration->module_scope = true;
  declaration->id = id;
  declaration->attributes = attributes;
  return declaration;
}

void Parser::ParseDeclaredName(ast::Declaration& declaration, const char* expected) {
  if (!At(kIdentifier)) return Fail(expected);
  const Token& name = *token_++;
  declaration.symbol = static_cast<ast::Symbol>(name.payload);
  declaration.span = name.span;
  declaration.name = TextOf(name.span);
}

// The current token is `var`, `let`, `const` or `override`.
void Parser::ParseVariable(ast::Variable& variable) {
  const TokenKind keyword = token_++->kind;
  variable.kind = keyword == kLet     ? DeclarationKind::kLet
                  : keyword == kVar   ? DeclarationKind::kVar
                  : keyword == kConst ? DeclarationKind::kConst
                                      : DeclarationKind::kOverride;
  if (keyword == kVar && Accept(kTemplateStart)) {
    variable.written_space = ParseExpression();
    if (Accept(kComma) && !At(kTemplateEnd)) {
      variable.written_access = ParseExpression();
      Accept(kComma);
    }
    Expect(kTemplateEnd, "'>'");
  }
  ParseDeclaredName(variable, "a name to declare");
  if (Accept(kColon)) variable.written_type = ParseType();
  if (Accept(kEqual)) {
    variable.initializer = ParseExpression();
  } else if (keyword == kLet || keyword == kConst) {
    Fail("'=' and an initializer");
  }
}

ast::Declaration* Parser::ParseFunction() {
  auto* function = arena_.New<ast::Function>(ast::Declaration{.kind = DeclarationKind::kFunction});
  ++token_;
  ParseDeclaredName(*function, "a name for the function");
  Expect(kLeftParen, "'('");
  parameters_.Clear();
  while (!At(kRightParen)) {
    if (parameters_.size() == limits::kParameters) {
      PassLimit("parameter-limit", "parameters", limits::kParameters);
    }
    auto* parameter =
        arena_.New<ast::Variable>(ast::Declaration{.kind = DeclarationKind::kParameter});
    parameter->attributes = ParseAttributes();
    ParseDeclaredName(*parameter, "a parameter");
    Expect(kColon, "':' and the parameter's type");
    parameter->written_type = ParseType();
    parameters_.Push(parameter);
    if (!Accept(kComma)) break;
  }
  Expect(kRightParen, "',' or ')'");
  if (Accept(kArrow)) {
    function->return_attributes = ParseAttributes();
    function->written_return_type = ParseType();
  } else if (!At(kLeftBrace) && !At(kAt)) {
    Fail("'->' or '{'");
  }

  // Parameters are in scope in the body alone, and share its scope.
  const ast::Attributes body_attributes = ParseAttributes();
  const size_t scope = OpenScope();
  local_count_ = 0;
  for (ast::Variable* parameter : parameters_) DeclareLocal(*parameter);
  function->parameters =
      arena_.Copy(List<const ast::Variable*>(parameters_.data(), parameters_.size()));
  function->body = ParseBraces(body_attributes);
  function->local_count = local_count_;
  CloseScope(scope);
  return function;
}

ast::Declaration* Parser::ParseStruct() {
  auto* structure =
      arena_.New<ast::StructDeclaration>(ast::Declaration{.kind = DeclarationKind::kStruct});
  ++token_;
  ParseDeclaredName(*structure, "a name for the structure");
  const bool has_brace = At(kLeftBrace);
  Expect(kLeftBrace, "'{'");
  do {
    if (members_.size() == limits::kStructMembers) {
      PassLimit("member-limit", "members in one structure", limits::kStructMembers);
    }
    const ast::Attributes attributes = ParseAttributes();
    const Token name = ExpectName("a member");
    Expect(kColon, "':' and the member's type");
    const ast::Expression* type = ParseType();
    members_.Push(
        {TextOf(name.span), static_cast<ast::Symbol>(name.payload), name.span, attributes, type});
  } while (Accept(kComma) && !At(kRightBrace));
  Expect(kRightBrace, "',' or '}'");
  if (halted() && has_brace) braces_ = 1;  // For recovery to close.
  structure->members = members_.Take(0);
  return structure;
}

}  // namespace umber::reader
