// SPDX-License-Identifier: Apache-2.0
//
// Subgroup matrices: their types and constructors, and the rules of their builtin functions that
// the table's signatures cannot say.

#include "src/builtin/builtin.h"
#include "src/builtin/matrix_access.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::Denotes;
using ast::MatrixUse;
using ast::Op;
using ast::TypeKind;

constexpr const char* kMatrixCode = "invalid-subgroup-matrix";

bool IsMatrixFor(MatrixUse use, const ast::Type* type) {
  return type->Is(TypeKind::kSubgroupMatrix) && type->use == use;
}

}  // namespace

const ast::Type* Resolver::ResolveMatrixComponent(const Expression& written, bool or_matrix) {
  if (const auto* name = written.If<ast::Identifier>();
      name != nullptr && Lookup(*name) == nullptr) {
    const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name->symbol);
    if (predeclared.denotes == Denotes::kMatrixComponent) return predeclared.type;
  }
  const Type* type = ResolveType(written);
  if (IsError(type) || (or_matrix && type->Is(TypeKind::kSubgroupMatrix))) return type;
  if (type->IsScalar() && !type->IsBool() && !type->Has(ast::kHas64Bits)) return type;
  diagnostics_.Error(written.span, "invalid-component-type",
                     "a subgroup matrix holds 'f32', 'f16', 'i32', 'u32', 'i8' or 'u8', not '{}'",
                     type);
  return ast::kErrorType;
}

const ast::Type* Resolver::ResolveSubgroupMatrixType(const ast::Identifier& name, MatrixUse use) {
  Require(Extension::kSubgroupMatrix, name.span, symbols_.TextOf(name.symbol));
  const auto arguments = MutableItems(TemplateArguments(name, 3, 3, "<f32, 8, 8>"));
  if (arguments.empty()) return ast::kErrorType;
  const Type* component = ResolveMatrixComponent(*arguments[0]);
  const auto side = [&](const Expression*& written) -> uint16_t {
    const Role role = {"a side of a subgroup matrix"};
    const std::optional<uint32_t> count = ResolveCount(written, role);
    if (!count || IsError(RequireStage(written, ast::EvaluationStage::kConst, role))) return 0;
    if (*count <= limits::kSubgroupMatrixSide) return static_cast<uint16_t>(*count);
    diagnostics_.Error(written->span, "invalid-count", "{} must be at most {}, not {}", role,
                       limits::kSubgroupMatrixSide, *count);
    return 0;
  };
  const uint16_t columns = side(arguments[1]);
  const uint16_t rows = side(arguments[2]);
  if (IsError(component) || columns == 0 || rows == 0) return ast::kErrorType;
  return module_.types.SubgroupMatrix(use, component, columns, rows);
}

// Also of an array or structure that holds one. None of them is ever a constant.
const ast::Expression* Resolver::ConstructSubgroupMatrix(ast::Call& call, const Type* type) {
  if (function_ != nullptr) shaders_.AddSubgroupMatrix(call.callee->span);
  if (!call.arguments.empty()) {
    if (type->IsAggregate()) return ConstructAggregate(call, type);
    if (!CheckArgumentCount(call, 1)) return Fail(call);
    const Expression*& value = Mutable(call.arguments[0]);
    value = Coerce(value, ShaderScalarOf(*type), {"the value that fills a subgroup matrix"});
  }
  call.op = Op::kConstruct;
  call.effects = ast::kCollective;
  outer_effects_ |= call.effects;
  return FinishOperation(call, type, call.arguments, ast::EvaluationStage::kRuntime);
}

bool Resolver::ResolveMajorness(const Expression& written) {
  const auto* name = written.If<ast::Identifier>();
  if (name != nullptr && Lookup(*name) == nullptr &&
      symbols_.PredeclaredOf(name->symbol).denotes == Denotes::kMajorness) {
    return true;
  }
  diagnostics_.Error(written.span, "template-arguments", "expected 'row_major' or 'col_major'");
  return false;
}

// The type of the first argument times the second, with components of `component`.
const ast::Type* Resolver::ProductOf(const ast::Call& call, const Type* component) {
  const Type* left = call.arguments[0]->type;
  const Type* right = call.arguments[1]->type;
  const char* fault = nullptr;
  if (!IsMatrixFor(MatrixUse::kLeft, left) || !IsMatrixFor(MatrixUse::kRight, right)) {
    fault = "it takes a left and a right subgroup matrix";
  } else if (left->element != right->element) {
    fault = "their components differ";
  } else if (left->count != right->matrix_rows) {
    fault = "the first must have as many columns as the second has rows";
  } else if (left->element->IsFloat() != component->IsFloat()) {
    fault = "the operands and the result must all be floats, or all integers";
  } else {
    return module_.types.SubgroupMatrix(MatrixUse::kResult, component,
                                        static_cast<uint16_t>(right->count), left->matrix_rows);
  }
  diagnostics_.Error(call.span, kMatrixCode, "cannot multiply '{}' by '{}': {}", left, right,
                     fault);
  return ast::kErrorType;
}

const ast::Expression* Resolver::ResolveMatrixCall(ast::Call& call) {
  const Op op = call.op;
  const bool loads = op == Op::kSubgroupMatrixLoad;
  const bool stores = op == Op::kSubgroupMatrixStore;
  const bool accumulates = op == Op::kSubgroupMatrixMultiplyAccumulate;
  bool is_valid = ResolveArguments(call);

  // The template list has the result or its component, and then the layout in memory.
  const bool is_templated = call.callee->kind == ast::ExpressionKind::kTemplated;
  const Type* named = nullptr;
  bool has_majorness = false;
  if (loads || op == Op::kSubgroupMatrixMultiply || (is_templated && (stores || accumulates))) {
    const ast::Expressions written =
        TemplateArguments(*call.callee, 1, loads ? 2 : 1,
                          loads    ? "<subgroup_matrix_left<f32, 8, 8>, row_major>"
                          : stores ? "<row_major>"
                                   : "<f32>");
    if (written.empty()) return Fail(call);
    has_majorness = stores || written.size() == 2;
    if (has_majorness) is_valid &= ResolveMajorness(*written.back());
    if (!stores) {
      // The proposal names the whole result of a product, and Chromium its component.
      named = loads ? ResolveType(*written[0]) : ResolveMatrixComponent(*written[0], true);
      is_valid &= !IsError(named);
    }
  } else {
    is_valid &= !RefuseTemplateList(*call.callee);
  }
  if (!is_valid) return Fail(call);

  if (!loads && !stores && call.arguments.size() == (accumulates ? 3 : 2) &&
      (accumulates || named != nullptr)) {
    const Type* result = accumulates ? call.arguments[2]->type : named;
    const bool is_whole = result->Is(TypeKind::kSubgroupMatrix);
    const Type* product = ProductOf(call, is_whole ? result->element : result);
    if (IsError(product)) return Fail(call);
    const bool is_as_named = named == nullptr || named == product || named == product->element;
    if (!is_as_named || (accumulates && result != product)) {
      diagnostics_.Error(
          call.span, kMatrixCode,
          "the product is a subgroup_matrix_result of {} columns and {} rows, not '{}'",
          product->count, uint32_t{product->matrix_rows}, is_as_named ? result : named);
      return Fail(call);
    }
    named = product;
  }
  if (IsError(ApplyBuiltin(call, accumulates ? nullptr : named))) return &call;
  return !(loads || stores) || CheckMatrixAccess(call, has_majorness) ? &call : Fail(call);
}

bool Resolver::CheckMatrixAccess(const ast::Call& call, bool has_majorness) {
  const bool stores = call.op == Op::kSubgroupMatrixStore;
  const auto refuse = [&](const Expression* where, const char* format, auto... pieces) {
    diagnostics_.Error(where->span, kMatrixCode, format, pieces...);
    return false;
  };
  const Expression* pointer = call.arguments[0];
  const Type* element = pointer->type->element->element;
  const Type* matrix = stores ? call.arguments[2]->type : call.type;
  const Expression* flag = call.arguments[call.arguments.size() - 2];
  const bool has_flag = flag->type == ast::kBoolType;
  if (!matrix->Is(TypeKind::kSubgroupMatrix))
    return refuse(call.callee, "only a subgroup matrix can be loaded, not '{}'", matrix);
  if (has_flag == has_majorness)
    return refuse(&call, "give the layout once: as 'row_major' or 'col_major', or as a 'bool'");
  if (has_flag && IsError(RequireStage(flag, ast::EvaluationStage::kConst, {"the layout"})))
    return false;
  if (pointer->type->space != ast::AddressSpace::kStorage &&
      pointer->type->space != ast::AddressSpace::kWorkgroup)
    return refuse(pointer, "the array must be in 'storage' or 'workgroup'");
  if (stores && !CanWrite(pointer->type->access)) return refuse(pointer, "the array is read-only");
  if (element->columns != 1 || element->IsBool() || element->Has(ast::kHas64Bits) ||
      pointer->type->element->stride() < ComponentBytes(*matrix))
    return refuse(pointer, "'{}' cannot lie in an array of '{}'", matrix, element);
  // The older form counts in components, and the newer in elements.
  if (has_flag && element != matrix->element)
    return refuse(pointer, "with a 'bool' for the layout, the array must be of '{}'",
                  matrix->element);
  return unevaluated_ || builtin::MatrixAccess::Of(call, symbols_).Check(diagnostics_);
}

}  // namespace umber::resolver
