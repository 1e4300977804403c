// SPDX-License-Identifier: Apache-2.0
//
// Overload resolution for operators, builtin functions and value constructors.
#ifndef UMBER_SRC_BUILTIN_OVERLOAD_H_
#define UMBER_SRC_BUILTIN_OVERLOAD_H_

#include <cstddef>
#include <cstdint>

#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "src/ast/types/type.h"
#include "src/ast/types/type_table.h"
#include "src/base/diagnostics.h"
#include "src/base/span.h"
#include "src/builtin/conversion.h"

namespace umber::builtin {

// Those of a mat4x4 constructor.
inline constexpr size_t kMaxParameters = 16;

struct Overload {
  ast::Op op;               // As asked for; of a constructor, `kConstruct` or `kConvert`.
  const ast::Type* result;  // `kVoidType` if there is none.
  // One for each argument. Where it is not the argument's type, the argument is abstract.
  const ast::Type* parameters[kMaxParameters];
};

// Arguments are resolved values, after the load rule. No parameter is abstract unless all arguments
// are const-expressions.
//
// A false or null result means that an error has been reported at `span`, with the nearest
// overloads, or that an argument has the error type.
class Matcher {
 public:
  // `sources` has the text of the arguments, for fixes.
  Matcher(ast::TypeTable& types, Diagnostics& diagnostics, const SourceMap* sources = nullptr)
      : types_(types), diagnostics_(diagnostics), sources_(sources) {}

  bool Unary(ast::Op op, const ast::Expression* operand, Span span, Overload& overload);
  bool Binary(ast::Op op, const ast::Expression* left, const ast::Expression* right, Span span,
              Overload& overload);

  // `template_argument` is the T of `bitcast<T>` or `bufferView<T>`, or null if none was written.
  // One that is missing or unwanted is reported here.
  bool Function(ast::Op op, const ast::Type* template_argument, ast::Expressions arguments,
                Span span, Overload& overload);

  // Of a scalar, vector or matrix type. With no arguments, its zero value.
  bool Constructor(const ast::Type* type, ast::Expressions arguments, Span span,
                   Overload& overload);
  // Of `vecN` (`columns` is 1) or `matCxR`, written without a component type.
  bool InferredConstructor(uint32_t rows, uint32_t columns, ast::Expressions arguments, Span span,
                           Overload& overload);
  // The element type of `array(...)`. The caller checks that it is constructible.
  const ast::Type* InferElement(ast::Expressions arguments, Span span, Conversions& conversions);

 private:
  // `type` is null if the component type is inferred.
  bool MatchComponents(const ast::Type* type, uint32_t rows, uint32_t columns,
                       ast::Expressions arguments, Span span, Overload& overload);

  ast::TypeTable& types_;
  Diagnostics& diagnostics_;
  const SourceMap* sources_;
};

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_OVERLOAD_H_
