// SPDX-License-Identifier: Apache-2.0
//
// Simple, phony and compound assignments, increments and decrements.

#include "src/base/inlining.h"
#include "src/builtin/builtin.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::Op;
using ast::TypeKind;

// The components that `outer` picks from those that `inner` picked.
ast::Swizzle Compose(ast::Swizzle inner, ast::Swizzle outer) {
  ast::Swizzle composed;
  for (uint32_t i = 0; i < outer.count; ++i) composed.Add(inner[outer[i]]);
  return composed;
}

bool RepeatsComponent(ast::Swizzle swizzle) {
  uint32_t seen = 0;
  for (uint32_t i = 0; i < swizzle.count; ++i) {
    if ((seen >> swizzle[i] & 1) != 0) return true;
    seen |= 1U << swizzle[i];
  }
  return false;
}

const char* WhyReadOnly(ast::AddressSpace space) {
  switch (space) {
    case ast::AddressSpace::kStorage:
      return "a storage buffer is read-only unless it is declared 'read_write'";
    case ast::AddressSpace::kUniform: return "a uniform buffer is read-only";
    case ast::AddressSpace::kImmediate: return "immediate data is read-only";
    default: return "a texture or sampler variable is read-only";
  }
}

}  // namespace

void Resolver::ResolveAssignment(ast::Assign& statement) {
  if (statement.target == nullptr) {
    statement.value = ResolveValue(statement.value);
    return;
  }
  const Expression* target = statement.target = ResolveExpression(statement.target);
  if (statement.value != nullptr) statement.value = ResolveValue(statement.value);
  if (!CanWrite(target->access) || !target->type->Has(ast::kConstructible)) [[unlikely]] {
    const bool is_atomic = CanWrite(target->access) && target->type->Is(TypeKind::kAtomic);
    return is_atomic ? AssignAtomic(statement) : ReportNotAssignable(*target);
  }
  if ((target->op == Op::kSwizzle || target->op == Op::kIndex) && !CheckSwizzledTarget(*target))
    return;
  CountMutation(target);
  if (statement.op == Op::kStore) {
    RecordAccess(target, target->space, ast::Access::kWrite);
    if (statement.value->type == target->type) return;
    statement.value =
        Coerce(statement.value, target->type, {"the value assigned to '{}'", TextOf(target->span)});
    return;
  }
  RecordAccess(target, target->space, ast::Access::kReadWrite);
  return statement.value != nullptr ? ResolveCompoundAssignment(statement)
                                    : ResolveIncrement(statement);
}

// Or a decrement.
UMBER_NOINLINE void Resolver::ResolveIncrement(const ast::Assign& statement) {
  const Expression* target = statement.target;
  if (target->type->IsScalar() && target->type->IsInteger()) return;
  const std::string_view sign = builtin::NameOf(statement.op);
  Report report =
      diagnostics_.Error(target->span, "type-mismatch",
                         "'{}{}' needs an 'i32' or a 'u32', not '{}'; did you mean '{}= 1'?", sign,
                         sign, target->type, sign);
  const Span token = {statement.span.end - 2, statement.span.end};
  if (TextOf(token).starts_with(sign) && (target->type->IsFloat() || target->type->IsInteger())) {
    report.Fix(token, " {}= 1", sign);
  }
}

UMBER_NOINLINE void Resolver::ResolveCompoundAssignment(ast::Assign& statement) {
  const Expression* target = statement.target;
  builtin::Overload overload;
  if (!matcher_.Binary(statement.op, target, statement.value, statement.span, overload)) return;
  if (overload.result != target->type) {
    diagnostics_.Error(statement.span, "type-mismatch",
                       "'{}=' gives '{}' here, which cannot be stored in '{}'",
                       builtin::NameOf(statement.op), overload.result, target->type);
    return;
  }
  statement.value = Convert(statement.value, overload.parameters[1]);
  if (IsError(statement.value) || ValueOf(statement.value) == nullptr) return;
  const Expression* operands[] = {target, statement.value};
  evaluator_.CheckOperands(statement.op, overload.result, operands, statement.span);
}

void Resolver::ReportNotAssignable(const Expression& target) {
  if (IsError(&target)) return;
  const std::string_view text = TextOf(target.span);
  if (target.type->Is(TypeKind::kPointer)) {
    diagnostics_
        .Error(target.span, "not-assignable", "a pointer cannot be reassigned; did you mean '*{}'?",
               text)
        .Fix({target.span.begin, target.span.begin}, "*");
  } else if (!target.IsPlace()) {
    NoteImmutable(diagnostics_.Error(target.span, "not-assignable", "cannot assign to '{}'", text),
                  target);
  } else if (!CanWrite(target.access)) {
    const ast::Variable& root = *aliases_.OriginOf(&target).root;
    Report report = diagnostics_
                        .Error(target.span, "not-assignable", "cannot assign to '{}': {}", text,
                               WhyReadOnly(target.space))
                        .Note(root.span, "'{}' is declared here", root.name);
    if (root.space == ast::AddressSpace::kStorage && root.written_space != nullptr) {
      const Expression* last =
          root.written_access != nullptr ? root.written_access : root.written_space;
      report.Fix({root.written_space->span.begin, last->span.end}, "storage, read_write");
    }
  } else {
    ReportNotConstructible(target.type, target.span, {"the target of an assignment"});
  }
}

// A target such as `v.xy`, `v.zyx.yx` or `v.zyx[i]` may write each component only once.
bool Resolver::CheckSwizzledTarget(const Expression& target) {
  ast::Swizzle written =
      target.op == Op::kSwizzle ? target.As<ast::Member>().swizzle : ast::Swizzle::Of("x");
  bool has_several = written.count > 1;
  for (const Expression* step = ObjectOf(&target); step->op == Op::kSwizzle;
       step = ObjectOf(step)) {
    written = Compose(step->As<ast::Member>().swizzle, written);
    has_several = true;
  }
  if (!has_several) return true;
  Require(Extension::kSwizzleAssignment, target.span, "assignment to a swizzle");
  if (!RepeatsComponent(written)) return true;
  diagnostics_.Error(target.span, "not-assignable",
                     "cannot assign to '{}', which names a component twice", TextOf(target.span));
  return false;
}

}  // namespace umber::resolver
