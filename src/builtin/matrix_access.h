// SPDX-License-Identifier: Apache-2.0
//
// A load or store of a subgroup matrix, whichever way it is written, and the memory that it spans.
#ifndef UMBER_BUILTIN_MATRIX_ACCESS_H_
#define UMBER_BUILTIN_MATRIX_ACCESS_H_

#include <cstdint>

#include "src/ast/expression.h"
#include "src/ast/names/symbol.h"
#include "src/base/diagnostics.h"

namespace umber::builtin {

struct MatrixAccess {
  // Of a well-typed call in the source tree.
  static MatrixAccess Of(const ast::Call& call, const ast::SymbolTable& symbols);
  // Of a lowered call, whose arguments are the array, the offset, the stride, whether it is
  // column-major and, for a store, the value.
  static MatrixAccess OfLowered(const ast::Call& call);

  // The rows of a row-major matrix, or else its columns. Each lies whole in memory.
  uint32_t lines() const { return is_column_major ? matrix->count : matrix->matrix_rows; }
  // The elements of the array that one of those spans.
  uint32_t line_length() const;

  // Reports what the operands that are constants show to be wrong.
  bool Check(Diagnostics& diagnostics) const;

  const ast::Type* matrix;
  const ast::Type* array;
  const ast::Expression* offset;
  const ast::Expression* stride;
  bool is_column_major;
  bool lines_may_overlap;  // The older load allows it, and kernels repeat a row with a stride of 0.
  Span span;
};

}  // namespace umber::builtin

#endif  // UMBER_BUILTIN_MATRIX_ACCESS_H_
