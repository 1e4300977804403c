// SPDX-License-Identifier: Apache-2.0

#include "src/syntax/fragments.h"

#include "src/reader/parser.h"

namespace umber::reader {
namespace {

// It is in the arena, not on the stack, as fragments nest.
Parser& ParserFor(const Fragment& fragment, ast::Builder& builder) {
  Parser& parser = *builder.arena().New<Parser>(builder, ReadOptions(), &fragment);
  parser.Start(fragment.file);
  return parser;
}

}  // namespace

ast::Expression* ReadExpression(const Fragment& fragment, ast::Builder& builder) {
  Parser& parser = ParserFor(fragment, builder);
  ast::Expression* expression = parser.ParseExpression();
  parser.ExpectEnd("the end of the expression");
  return expression;
}

void ReadStatements(const Fragment& fragment, ast::Builder& builder,
                    Vector<const ast::Statement*>& out) {
  Parser& parser = ParserFor(fragment, builder);
  out.Append(parser.ParseStatementList());
  parser.ExpectEnd("a statement");
}

void ReadAttributes(const Fragment& fragment, ast::Builder& builder, Vector<ast::Attribute>& out) {
  Parser& parser = ParserFor(fragment, builder);
  out.Append(parser.ParseAttributes());
  parser.ExpectEnd("an attribute");
}

void ReadParameters(const Fragment& fragment, ast::Builder& builder, Vector<ast::Variable*>& out) {
  Parser& parser = ParserFor(fragment, builder);
  out.Append(parser.ParseParameters(TokenKind::kEnd));
  parser.ExpectEnd("','");
}

void ReadMembers(const Fragment& fragment, ast::Builder& builder,
                 Vector<ast::MemberDeclaration>& out) {
  Parser& parser = ParserFor(fragment, builder);
  out.Append(parser.ParseMembers(TokenKind::kEnd));
  parser.ExpectEnd("','");
}

void ReadDeclarations(const Fragment& fragment, ast::Builder& builder) {
  ParserFor(fragment, builder).ParseFile();
}

}  // namespace umber::reader
