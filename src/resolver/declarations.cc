// SPDX-License-Identifier: Apache-2.0
//
// Variable and value declarations, and const assertions.

#include "src/base/inlining.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::AddressSpace;
using ast::AttributeKind;
using ast::DeclarationKind;
using ast::EvaluationStage;

Role InitializerOf(const ast::Variable& variable) {
  return {"the initializer of '{}'", variable.name};
}

// Where the declaration says what its type is.
Span TypeSpanOf(const ast::Variable& variable) {
  if (variable.written_type != nullptr) return variable.written_type->span;
  return variable.initializer != nullptr ? variable.initializer->span : variable.span;
}

// Shows the operands of a comparison of integers that was folded to false.
void NoteOperands(Report report, const ast::Expression& condition) {
  const ast::Expression* written = condition.As<ast::Constant>().written;
  const auto* comparison = written != nullptr ? written->If<ast::Binary>() : nullptr;
  if (comparison == nullptr) return;
  for (const ast::Expression* operand : {comparison->left, comparison->right}) {
    const auto& constant = operand->As<ast::Constant>();
    if (constant.written == nullptr || !operand->type->IsScalar()) continue;
    const ast::Lane lane = constant.value->lanes[0];
    if (operand->type->IsInteger()) report.Note(operand->span, "this is {}", lane.AsInt());
    if (operand->type->IsFloat()) report.Note(operand->span, "this is {}", lane.AsFloat());
  }
}

}  // namespace

// Finds the effective-value-type.
UMBER_INLINE void Resolver::ResolveTypeAndInitializer(ast::Variable& variable) {
  const Type* type =
      variable.written_type != nullptr ? ResolveType(*variable.written_type) : nullptr;
  if (variable.initializer != nullptr) {
    const Expression* value = ResolveValue(variable.initializer);
    if (type != nullptr) {
      value = Coerce(value, type, InitializerOf(variable));
    } else {
      if (variable.kind != DeclarationKind::kConst) value = Concretize(value);
      type = value->type;
    }
    variable.initializer = value;
  } else if (type == nullptr) {
    diagnostics_.Error(variable.span, "missing-type", "'{}' needs a type or an initializer",
                       variable.name);
    type = ast::kErrorType;
  }
  variable.type = type;
}

void Resolver::ResolveVariable(ast::Variable& variable) {
  ResolveTypeAndInitializer(variable);
  ApplyRulesOfKind(variable);
}

// The same, with a short way for the plain `let` and `var` that most locals are.
void Resolver::ResolveLocal(ast::Variable& variable) {
  ResolveTypeAndInitializer(variable);
  const bool is_plain =
      variable.type->Has(ast::kConstructible) && !variable.type->Has(ast::kHasSubgroupMatrix);
  if (is_plain && variable.kind == DeclarationKind::kVar && variable.written_space == nullptr) {
    variable.space = AddressSpace::kFunction;
    variable.access = ast::Access::kReadWrite;
  } else if (!is_plain || variable.kind != DeclarationKind::kLet) {
    ApplyRulesOfKind(variable);
  }
  locals_.Push(&variable);
  next_local_ = variable.id + 1;
}

UMBER_NOINLINE void Resolver::ApplyRulesOfKind(ast::Variable& variable) {
  switch (variable.kind) {
    case DeclarationKind::kVar: ResolveVar(variable); break;
    case DeclarationKind::kLet: ResolveLet(variable); break;
    case DeclarationKind::kConst: ResolveConst(variable); break;
    default: ResolveOverride(static_cast<ast::ModuleVariable&>(variable)); break;
  }
}

void Resolver::ResolveConst(ast::Variable& variable) {
  variable.initializer =
      RequireStage(variable.initializer, EvaluationStage::kConst, InitializerOf(variable));
  if (IsError(variable.initializer)) variable.type = ast::kErrorType;
}

void Resolver::ResolveLet(ast::Variable& variable) {
  if (variable.type->Has(ast::kConstructible)) return;
  if (IsError(variable.initializer)) {
    variable.type = ast::kErrorType;
  } else if (variable.type->Is(ast::TypeKind::kPointer)) {
    aliases_.DeclarePointer(variable);
  } else {
    // No other value is left: the load rule refuses all but constructible types and handles.
    Require(Extension::kTextureAndSamplerLet, variable.span, "let of a texture or sampler");
  }
}

void Resolver::ResolveOverride(ast::ModuleVariable& variable) {
  CheckAttributes(variable.attributes, AttributeSet(AttributeKind::kId), "an 'override'");
  if (variable.initializer != nullptr) {
    variable.initializer =
        RequireStage(variable.initializer, EvaluationStage::kOverride, InitializerOf(variable));
  }
  if (!variable.type->IsScalar() && !IsError(variable.type)) {
    diagnostics_.Error(TypeSpanOf(variable), "invalid-override-type",
                       "an 'override' must be a scalar, not '{}'", variable.type);
    variable.type = ast::kErrorType;
  }
  for (const ast::Attribute& attribute : variable.attributes) {
    if (attribute.kind != AttributeKind::kId || variable.has_explicit_id) continue;
    const std::optional<uint32_t> id = ResolveAttributeValue(attribute, 0, UINT16_MAX);
    if (!id) continue;
    variable.has_explicit_id = true;
    variable.override_id = static_cast<uint16_t>(*id);
    if (const auto earlier = EarlierClaim({kOverrideIdScope, *id}, attribute.span)) {
      diagnostics_.Error(attribute.span, "duplicate-id", "two overrides have '@id({})'", *id)
          .Note(*earlier, "the other is here");
    }
  }
}

void Resolver::AssignOverrideIds() {
  uint32_t next = 0;
  for (const ast::ModuleVariable* variable : module_.overrides) {
    if (variable->has_explicit_id) continue;
    while (claims_.Find({kOverrideIdScope, next}) != nullptr) ++next;
    if (next > UINT16_MAX) {
      diagnostics_.Error(variable->span, "override-limit",
                         "this module has more than {} overrides, the limit", next);
      return;
    }
    Mutable(*variable).override_id = static_cast<uint16_t>(next++);
  }
}

// `kNone` after an error.
ast::AddressSpace Resolver::ResolveSpaceOfVar(const ast::Variable& variable) {
  if (variable.written_space == nullptr) {
    if (!variable.module_scope) return AddressSpace::kFunction;
    if (variable.type->IsHandle()) return AddressSpace::kHandle;
    if (!IsError(variable.type)) {
      const char* likely = variable.attributes.empty() ? "private" : "uniform";
      Report report = diagnostics_.Error(
          variable.span, "invalid-address-space",
          "the module-scope variable '{}' needs an address space, as in 'var<{}>'", variable.name,
          likely);
      const Span gap = {variable.span.begin - 1, variable.span.begin};
      if (variable.type->Has(ast::kConstructible) && gap.begin > variable.whole.begin &&
          TextOf(gap) == " ")
        report.Fix(gap, "<{}> ", likely);
    }
    return AddressSpace::kNone;
  }
  const AddressSpace space = ResolveAddressSpace(*variable.written_space);
  if (space == AddressSpace::kNone) return space;
  if ((space == AddressSpace::kFunction) != variable.module_scope) return space;
  diagnostics_.Error(variable.written_space->span, "invalid-address-space",
                     "a '{}' variable must be declared {}", NameOf(ast::kAddressSpaceNames, space),
                     variable.module_scope ? "in a function" : "at module scope");
  return AddressSpace::kNone;
}

void Resolver::ResolveVar(ast::Variable& variable) {
  const AddressSpace space = ResolveSpaceOfVar(variable);
  if (space == AddressSpace::kNone) {
    variable.type = ast::kErrorType;
    return;
  }
  variable.space = space;
  variable.access = ResolveAccess(space, variable.written_access);
  if (variable.type->Has(ast::kHasSubgroupMatrix) && function_ != nullptr) {
    shaders_.AddSubgroupMatrix(variable.span);
  }
  if (space == AddressSpace::kFunction && variable.type->Has(ast::kConstructible)) return;
  if (!CheckStoreType(variable.type, space, variable.access, TypeSpanOf(variable), false)) {
    variable.type = ast::kErrorType;
  }
  if (!variable.module_scope) return;

  ResolveBindingPoint(static_cast<ast::ModuleVariable&>(variable));
  if (variable.initializer == nullptr) return;
  if (space == AddressSpace::kPrivate) {
    variable.initializer =
        RequireStage(variable.initializer, EvaluationStage::kOverride, InitializerOf(variable));
  } else {
    diagnostics_.Error(variable.initializer->span, "unexpected-initializer",
                       "only a 'function' or 'private' variable can have an initializer");
  }
}

void Resolver::ResolveBindingPoint(ast::ModuleVariable& variable) {
  const AddressSpace space = variable.space;
  if (space == AddressSpace::kImmediate) shaders_.AddResource(variable);
  if (space != AddressSpace::kUniform && space != AddressSpace::kStorage &&
      space != AddressSpace::kHandle) {
    CheckAttributes(variable.attributes, 0, "a variable in this address space");
    return;
  }
  constexpr uint32_t kGroup = AttributeSet(AttributeKind::kGroup);
  constexpr uint32_t kBinding = AttributeSet(AttributeKind::kBinding);
  CheckAttributes(variable.attributes, kGroup | kBinding, "a variable");
  uint32_t missing = kGroup | kBinding;
  bool is_valid = true;
  for (const ast::Attribute& attribute : variable.attributes) {
    if ((missing & AttributeSet(attribute.kind)) == 0) continue;
    missing &= ~AttributeSet(attribute.kind);
    const std::optional<uint32_t> value = ResolveAttributeValue(attribute, 0);
    is_valid &= value.has_value();
    BindingPoint& point = variable.binding;
    (attribute.kind == AttributeKind::kGroup ? point.group : point.binding) = value.value_or(0);
  }
  if (missing != 0) {
    diagnostics_.Error(variable.span, "missing-attribute", "the resource '{}' needs {}",
                       variable.name,
                       missing == kGroup     ? "'@group'"
                       : missing == kBinding ? "'@binding'"
                                             : "'@group' and '@binding'");
  } else if (is_valid) {
    shaders_.AddResource(variable);
  }
}

void Resolver::ResolveAssertion(const Expression*& condition) {
  const Role role = {"the condition of 'const_assert'"};
  condition = Coerce(ResolveValue(condition), ast::kBoolType, role);
  condition = RequireStage(condition, EvaluationStage::kConst, role);
  if (IsError(condition) || ValueOf(condition)->lanes[0].AsBool()) return;
  NoteOperands(diagnostics_.Error(condition->span, "assertion-failed", "this assertion is false"),
               *condition);
}

}  // namespace umber::resolver
