// SPDX-License-Identifier: Apache-2.0

#include "src/reader/reader.h"

#include <optional>

#include "src/reader/parser.h"
#include "src/reader/text.h"

namespace umber::reader {
namespace {

// It is in the arena, not on the stack, as fragments nest.
Parser& ParserFor(const Fragment& fragment, ast::Builder& builder) {
  Parser& parser = *builder.arena().New<Parser>(builder, ReadOptions(), &fragment);
  parser.Start(fragment.file);
  return parser;
}

}  // namespace

std::optional<ast::Omissions> Read(List<SourceFile> files, ReadOptions options, ast::Module& module,
                                   Arena& arena, Diagnostics& diagnostics) {
  bool is_text = true;
  for (const SourceFile& file : files) {
    const size_t count = module.sources.files().size();
    is_text &= LoadFile(file, kNowhere, module.sources, arena, diagnostics).has_value();
    if (module.sources.files().size() == count) break;  // It passed the size limit.
  }
  if (!is_text) return std::nullopt;

  ast::Builder builder(module, module.sources.next_offset(), arena, diagnostics);
  Parser parser(builder, options, nullptr);
  for (const SourceMap::File& file : module.sources.files()) {
    parser.Start(file);
    parser.ParseFile();
  }
  builder.Finish();
  const ast::Omissions omissions = parser.omissions();
  if (omissions.are_unknown && !options.keep_syntax) return std::nullopt;
  return omissions;
}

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
