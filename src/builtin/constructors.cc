// SPDX-License-Identifier: Apache-2.0
//
// The overloads of value constructors. They follow from a few rules, so they are not in the table.

#include "src/builtin/mismatch.h"
#include "src/builtin/overload.h"

namespace umber::builtin {
namespace {

using ast::Op;

bool HasShape(const ast::Type* type, uint32_t rows, uint32_t columns) {
  return type->rows == rows && type->columns == columns;
}

// A vector is made of scalars and vectors, or of one scalar; a matrix of scalars, or of columns.
bool FillsShape(uint32_t rows, uint32_t columns, ast::Expressions arguments) {
  if (arguments.empty()) return false;
  const ast::Type* first = arguments[0]->type;
  if (columns == 1 && arguments.size() == 1) return first->IsScalar();
  if (columns > 1 && first->rows != 1 && first->rows != rows) return false;
  size_t lanes = 0;
  for (const ast::Expression* argument : arguments) {
    const ast::Type* type = argument->type;
    if (type->columns != 1 || (columns > 1 && type->rows != first->rows)) return false;
    lanes += type->rows;
  }
  return lanes == size_t{rows} * columns;
}

ScalarSet ComponentsOf(const ast::Type* type, uint32_t columns) {
  if (type != nullptr) return SetOf(type->scalar);
  return columns > 1 ? kFloatScalars : kAllScalars;
}

[[gnu::cold]] void ReportConstructor(const ast::Type* type, uint32_t rows, uint32_t columns,
                                     ast::Expressions arguments, Span span,
                                     const SourceMap* sources, Diagnostics& diagnostics) {
  if (HasErrorType(arguments)) return;
  if (diagnostics.full()) {
    diagnostics.Error(span, "no-matching-constructor", "");
    return;
  }
  const ast::Type* shape = type != nullptr ? type : ast::Shaped(ast::TypeKind::kF32, rows, columns);
  Report report = diagnostics.Error(
      span, "no-matching-constructor", "cannot construct '{}' from ({})",
      [&](Formatter& out) { type != nullptr ? Describe(*type, out) : DescribeShape(*shape, out); },
      [&](Formatter& out) { DescribeArguments(arguments, out); });
  if (shape->IsScalar()) {
    report.Note(kNowhere, "it takes one scalar of any type, or nothing");
  } else if (FillsShape(rows, columns, arguments)) {
    ScalarSet scalars = ComponentsOf(type, columns);
    const ast::Expression* const* misfit = arguments.data();
    while ((scalars & ConversionsOf((*misfit)->type)) != 0)
      scalars &= ConversionsOf((*misfit++)->type);
    SuggestConversion(report, sources, *misfit,
                      WithScalar((*misfit)->type, BestOf(scalars & kConcreteScalars)));
  } else if (columns == 1) {
    report.Note(kNowhere, "it takes one scalar, or scalars and vectors with {} components in all",
                rows);
    if (arguments.size() == 1) SuggestWidth(report, sources, arguments[0], shape);
  } else {
    report.Note(kNowhere,
                "it takes {} scalars, {} columns of {} components, or a matrix of its shape",
                rows * columns, columns, rows);
  }
}

}  // namespace

bool Matcher::MatchComponents(const ast::Type* type, uint32_t rows, uint32_t columns,
                              ast::Expressions arguments, Span span, Overload& overload) {
  if (arguments.size() == 1 && HasShape(arguments[0]->type, rows, columns)) {
    overload.op = Op::kConvert;
    overload.parameters[0] = arguments[0]->type;
    overload.result = type != nullptr ? type : arguments[0]->type;
    return true;
  }
  ScalarSet scalars = ComponentsOf(type, columns);
  for (const ast::Expression* argument : arguments) scalars &= ConversionsOf(argument->type);
  if (scalars == 0 || !FillsShape(rows, columns, arguments)) [[unlikely]] {
    ReportConstructor(type, rows, columns, arguments, span, sources_, diagnostics_);
    return false;
  }
  const ast::TypeKind scalar = BestOf(scalars);
  overload.op = Op::kConstruct;
  overload.result = ast::Shaped(scalar, rows, columns);
  for (size_t i = 0; i < arguments.size(); ++i) {
    overload.parameters[i] = ast::Shaped(scalar, arguments[i]->type->rows);
  }
  return true;
}

bool Matcher::Constructor(const ast::Type* type, ast::Expressions arguments, Span span,
                          Overload& overload) {
  if (!arguments.empty()) {
    return MatchComponents(type, type->rows, type->columns, arguments, span, overload);
  }
  overload.op = Op::kConstruct;
  overload.result = type;
  return true;
}

bool Matcher::InferredConstructor(uint32_t rows, uint32_t columns, ast::Expressions arguments,
                                  Span span, Overload& overload) {
  if (arguments.empty() && columns == 1) {
    return Constructor(ast::Shaped(ast::TypeKind::kAbstractInt, rows), arguments, span, overload);
  }
  return MatchComponents(nullptr, rows, columns, arguments, span, overload);
}

const ast::Type* Matcher::InferElement(ast::Expressions arguments, Span span,
                                       Conversions& conversions) {
  if (arguments.empty()) {
    diagnostics_.Error(span, "no-matching-constructor",
                       "cannot infer the type of an array from no elements");
    return nullptr;
  }
  if (HasErrorType(arguments)) return nullptr;
  const ast::Type* element = arguments[0]->type;
  for (const ast::Expression* argument : arguments) {
    const ast::Type* common = conversions.CommonType(element, argument->type);
    if (common == nullptr) {
      diagnostics_.Error(argument->span, "no-matching-constructor",
                         "this element is '{}', but those before it are '{}'", argument->type,
                         element);
      return nullptr;
    }
    element = common;
  }
  return element;
}

}  // namespace umber::builtin
