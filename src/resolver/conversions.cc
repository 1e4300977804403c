// SPDX-License-Identifier: Apache-2.0
//
// Type checking: the automatic conversions, and what a context can demand of a value.

#include <new>

#include "src/base/inlining.h"
#include "src/builtin/mismatch.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::EvaluationStage;
using ast::TypeKind;

// The first name or call that keeps an expression from being evaluated by `stage`.
const ast::Expression& FindLatePart(const ast::Expression& whole, EvaluationStage stage) {
  const ast::Expression* part = &whole;
  for (const ast::Expression* outer = nullptr; part != outer && part->op != ast::Op::kCall;) {
    outer = part;
    ForEachChild(*outer, [&](const ast::Expression* child) {
      if (part == outer && child->stage > stage && !IsError(child)) part = child;
    });
  }
  return *part;
}

}  // namespace

// The load rule.
UMBER_NOINLINE const ast::Expression* Resolver::Load(const Expression* place) {
  if (!place->type->Has(ast::kConstructible) && !place->type->IsHandle())
    return LoadUnconstructible(place);
  const bool is_writable = CanWrite(place->access);
  auto* load = arena_.Uninitialized<ast::Unary>(1);
  new (load) ast::Unary{{.kind = ast::ExpressionKind::kUnary,
                         .op = ast::Op::kLoad,
                         .implicit = true,
                         .span = place->span,
                         .type = place->type},
                        place};
  load->effects = static_cast<uint8_t>(place->effects | (is_writable ? ast::kReads : 0));
  if (is_writable || has_pointer_parameters_) RecordAccess(place, place->space, ast::Access::kRead);
  return load;
}

const ast::Expression* Resolver::LoadUnconstructible(const Expression* place) {
  if (place->type->Is(TypeKind::kAtomic)) return LoadAtomic(place);
  ReportNotConstructible(place->type, place->span, {"a value read from memory"});
  return Fail(*place);
}

// `value` is an abstract constant that converts to `type`.
UMBER_NOINLINE const ast::Expression* Resolver::Materialize(const Expression* value,
                                                            const Type* type) {
  auto& constant = Mutable(value->As<ast::Constant>());
  if (module_.dialect == Dialect::kWgpu) RoundToGreatestF32(constant, type);
  const ast::Value* result = unevaluated_
                                 ? ZeroValue(arena_, type)
                                 : evaluator_.Materialize(constant.value, type, constant.span);
  if (result == nullptr) return Fail(constant);
  constant.value = result;
  constant.type = type;
  return value;
}

const ast::Expression* Resolver::CoerceOther(const Expression* value, const Type* type, Role role) {
  if (IsError(value) || IsError(type)) return Fail(*value);
  if (conversions_.Converts(value->type, type)) return Materialize(value, type);
  if (!diagnostics_.full()) ReportMismatch(*value, type, role);
  return Fail(*value);
}

void Resolver::ReportMismatch(const Expression& value, const Type* type, Role role) {
  const Type* found = value.type;
  Report report = diagnostics_.Error(value.span, "type-mismatch",
                                     "{} must be of type '{}', not '{}'", role, type, found);
  const auto suggest = [&](const char* note, const char* fix, auto... pieces) {
    report.Note(value.span, note, type).Fix(value.span, fix, pieces..., TextOf(value.span));
  };
  const bool same_shape =
      found->HasLanes() && type->HasLanes() && WithScalar(found, type->scalar) == type;
  const bool splats =
      found->IsScalar() && type->Is(TypeKind::kVector) && builtin::Converts(found, type->element);
  if (type->HasLanes() && (same_shape || splats)) {
    suggest("WGSL converts only when asked, as in '{}(...)'", "{}({})", type);
  } else if (type->Is(TypeKind::kPointer) && type->element == found && value.op == ast::Op::kLoad) {
    suggest("take its address with '&'", "&{}");
  } else if (found->Is(TypeKind::kPointer) && found->element == type) {
    suggest("read through the pointer with '*'", "*{}");
  } else if (type == ast::kBoolType && found->IsBool()) {
    suggest("reduce the vector with 'all' or 'any'", "all({})");
  } else {
    builtin::SuggestWidth(report, &module_.sources, &value, type);
  }
}

const ast::Expression* Resolver::ReportNotInteger(const Expression* value, Role role) {
  if (IsError(value)) return value;
  Report report =
      diagnostics_.Error(value->span, "type-mismatch",
                         "{} must be of type 'i32' or 'u32', not '{}'", role, value->type);
  if (value->type->IsScalar()) report.Fix(value->span, "i32({})", TextOf(value->span));
  return Fail(*value);
}

// Folds one more value into the integer type that several must share. `so_far` starts as the
// abstract integer, and an offending value does not change it.
const ast::Type* Resolver::CommonIntegerType(const Type* so_far, const Expression*& value,
                                             Role role) {
  if (value->type == ast::kAbstractIntType) return so_far;
  value =
      so_far == ast::kAbstractIntType ? RequireInteger(value, role) : Coerce(value, so_far, role);
  return IsError(value) ? so_far : value->type;
}

const ast::Expression* Resolver::ReportLateValue(const Expression* value, EvaluationStage stage,
                                                 Role role) {
  if (IsError(value)) return value;
  const Expression& part = FindLatePart(*value, stage);
  Report report = diagnostics_.Error(
      part.span, "not-constant", "{} must be {}", role,
      stage == EvaluationStage::kConst ? "a const-expression" : "a const- or override-expression");
  if (const ast::Variable* variable = VariableOf(&part)) {
    const bool is_override = variable->kind == ast::DeclarationKind::kOverride;
    report.Note(variable->span, "'{}' is {}, so its value is not known until {}", variable->name,
                DescribeKind(variable->kind),
                is_override ? "the pipeline is created" : "the shader runs");
  } else if (const auto* call = part.If<ast::Call>()) {
    report.Note(part.span, "'{}' can be called only while the shader runs",
                symbols_.TextOf(call->callee->symbol));
  }
  return Fail(*value);
}

}  // namespace umber::resolver
