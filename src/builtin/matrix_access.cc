// SPDX-License-Identifier: Apache-2.0
#include "src/builtin/matrix_access.h"

namespace umber::builtin {

MatrixAccess MatrixAccess::Of(const ast::Call& call, const ast::SymbolTable& symbols) {
  const ast::Expressions arguments = call.arguments;
  const bool loads = call.op == ast::Op::kSubgroupMatrixLoad;
  const ast::Expression* flag = arguments[arguments.size() - 2];
  const bool is_older = flag->type == ast::kBoolType;
  const auto written_layout = [&] {
    const ast::Expression* name = call.callee->As<ast::Templated>().arguments.back();
    return symbols.PredeclaredOf(name->As<ast::Identifier>().symbol).value != 0;
  };
  return {.matrix = loads ? call.type : arguments[2]->type,
          .array = arguments[0]->type->element,
          .offset = arguments[1],
          .stride = arguments.back(),
          .is_column_major = is_older ? ValueOf(flag)->lanes[0].AsBool() : written_layout(),
          .lines_may_overlap = loads && is_older,
          .span = call.span};
}

MatrixAccess MatrixAccess::OfLowered(const ast::Call& call) {
  const ast::Expressions arguments = call.arguments;
  const bool loads = call.op == ast::Op::kSubgroupMatrixLoad;
  return {.matrix = loads ? call.type : arguments[4]->type,
          .array = arguments[0]->type,
          .offset = arguments[1],
          .stride = arguments[2],
          .is_column_major = ValueOf(arguments[3])->lanes[0].AsBool(),
          .lines_may_overlap = loads,
          .span = call.span};
}

uint32_t MatrixAccess::line_length() const {
  const uint64_t bytes =
      ComponentBytes(*matrix) * (is_column_major ? matrix->matrix_rows : matrix->count);
  return static_cast<uint32_t>(ast::RoundUp(array->stride(), bytes) / array->stride());
}

bool MatrixAccess::Check(Diagnostics& diagnostics) const {
  constexpr const char* kInvalid = "invalid-subgroup-matrix";
  const int64_t least_stride = lines_may_overlap ? 0 : line_length();
  const int64_t first = ValueOf(offset) != nullptr ? ValueOf(offset)->lanes[0].AsInt() : 0;
  const int64_t step =
      ValueOf(stride) != nullptr ? ValueOf(stride)->lanes[0].AsInt() : least_stride;
  const int64_t end = first + step * (lines() - 1) + line_length();
  if (first < 0) {
    diagnostics.Error(span, kInvalid, "the offset is negative: {}", first);
  } else if (step < least_stride) {
    diagnostics.Error(span, kInvalid, "the stride must be at least {} for '{}', not {}",
                      least_stride, matrix, step);
  } else if (array->count != 0 && end > array->count) {
    diagnostics.Error(span, kInvalid, "'{}' needs {} elements here, which '{}' does not have",
                      matrix, end, array);
  } else {
    return true;
  }
  return false;
}

}  // namespace umber::builtin
