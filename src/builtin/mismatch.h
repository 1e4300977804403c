// SPDX-License-Identifier: Apache-2.0
//
// Words the error for a call that matches no overload. Only here are candidates ranked.
#ifndef UMBER_SRC_BUILTIN_MISMATCH_H_
#define UMBER_SRC_BUILTIN_MISMATCH_H_

#include <algorithm>

#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "src/base/diagnostics.h"
#include "src/base/span.h"

namespace umber::builtin {

// Whether an error has been reported for an argument already.
inline bool HasErrorType(ast::Expressions arguments) {
  return std::any_of(arguments.begin(), arguments.end(), [](const ast::Expression* argument) {
    return argument->type == ast::kErrorType;
  });
}

// "f32, vec2<i32>", cut short if there are many.
void DescribeArguments(ast::Expressions arguments, Formatter& out);

// Notes how to convert `argument` to the concrete type `wanted`. With `sources`, it adds a fix.
void SuggestConversion(Report report, const SourceMap* sources, const ast::Expression* argument,
                       const ast::Type* wanted);

// Notes how to widen or narrow `argument`, if it and `wanted` are vectors that differ in width.
void SuggestWidth(Report report, const SourceMap* sources, const ast::Expression* argument,
                  const ast::Type* wanted);

[[gnu::cold]] void ReportMismatch(ast::Op op, const ast::Type* template_argument,
                                  ast::Expressions arguments, Span span, const SourceMap* sources,
                                  Diagnostics& diagnostics);

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_MISMATCH_H_
