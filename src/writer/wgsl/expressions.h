// SPDX-License-Identifier: Apache-2.0
//
// Prints expressions, with parentheses wherever the text would otherwise be read as another tree.
#ifndef UMBER_SRC_WRITER_WGSL_EXPRESSIONS_H_
#define UMBER_SRC_WRITER_WGSL_EXPRESSIONS_H_

#include "src/ast/expression.h"
#include "src/ast/names/symbol.h"
#include "src/base/arena.h"
#include "src/writer/wgsl/printer.h"
#include "src/writer/wgsl/tokens.h"

namespace umber::writer::wgsl {

class ExpressionPrinter : protected TokenWriter {
 protected:
  ExpressionPrinter(const ast::SymbolTable& symbols, Layout layout, Arena& arena)
      : TokenWriter(layout, arena), symbols_(symbols) {}

  // For one that stands alone, as a condition or an index does. It never needs parentheses.
  void PrintWhole(const ast::Expression* expression);
  // With commas between them. A null stands for `default`.
  void PrintList(ast::Expressions items, bool is_template_list = false);
  void PrintArguments(ast::Expressions arguments);
  void PrintTemplateList(ast::Expressions arguments);

 private:
  void PrintPart(const ast::Expression& written, bool needs_parentheses);
  void PrintBare(const ast::Expression& written);
  void PrintBinary(const ast::Binary& binary);
  void PrintObject(const ast::Expression* object);

  const ast::SymbolTable& symbols_;
  // Whether a '>' at this depth of brackets would end a template list, be it a true one or one that
  // the lexer would see in `f(a < b, c > d)` or `a < b >> c`.
  bool angle_is_open_ = false;
};

}  // namespace umber::writer::wgsl

#endif  // UMBER_SRC_WRITER_WGSL_EXPRESSIONS_H_
