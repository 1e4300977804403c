// SPDX-License-Identifier: Apache-2.0
//
// Expressions: names and operators, and what all operations share.

#include <algorithm>
#include <new>
#include <utility>

#include "src/base/inlining.h"
#include "src/builtin/same_type.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {

using ast::AddressSpace;
using ast::DeclarationKind;
using ast::EvaluationStage;
using ast::ExpressionKind;
using ast::Op;
using ast::TypeKind;

// None of the functions that this calls is inlined, so it is a jump with no frame of its own.
UMBER_NOINLINE const ast::Expression* Resolver::ResolveByKind(Expression& node) {
  switch (node.kind) {
    case ExpressionKind::kIdentifier:
    case ExpressionKind::kTemplated: return ResolveUnusualName(static_cast<ast::Identifier&>(node));
    case ExpressionKind::kUnary: return ResolveUnary(static_cast<ast::Unary&>(node));
    case ExpressionKind::kBinary: return ResolveBinary(static_cast<ast::Binary&>(node));
    case ExpressionKind::kIndex: return ResolveIndex(static_cast<ast::Index&>(node));
    case ExpressionKind::kMember: return ResolveMember(static_cast<ast::Member&>(node));
    case ExpressionKind::kCall: return ResolveCallValue(static_cast<ast::Call&>(node));
    case ExpressionKind::kConstant:
    case ExpressionKind::kTexture:
    case ExpressionKind::kInput: break;
  }
  return &node;
}

UMBER_INLINE const ast::Expression* Resolver::UseVariable(ast::Identifier& name,
                                                          const ast::Variable& variable) {
  if (IsError(variable.type)) return Fail(name);
  name.type = variable.type;
  if (variable.kind == DeclarationKind::kConst) {
    name.stage = EvaluationStage::kConst;
    return NewConstant(name, variable.initializer->As<ast::Constant>().value);
  }
  name.space = variable.space;
  name.access = variable.access;
  if (!variable.module_scope) return &name;
  if (variable.kind == DeclarationKind::kOverride) name.stage = EvaluationStage::kOverride;
  return IsFirstMention(variable) ? AddFirstUse(name, variable.As<ast::ModuleVariable>()) : &name;
}

UMBER_NOINLINE const ast::Expression* Resolver::AddFirstUse(const ast::Identifier& name,
                                                            const ast::ModuleVariable& variable) {
  uses_.Push({&variable, name.span});
  return &name;
}

// A name with no template list.
UMBER_NOINLINE const ast::Expression* Resolver::ResolveIdentifier(ast::Identifier& name) {
  // What the builder has bound is a parameter or a local.
  const ast::Declaration* declaration = name.declaration;
  if (declaration == nullptr || declaration->module_scope) {
    declaration = Lookup(name);
    if (declaration == nullptr || IsUnusable(*declaration) || !declaration->IsVariable())
      return ResolveUnusualName(name);
  } else if (!bypassing_.empty()) {
    return ResolveUnusualName(name);
  }
  return UseVariable(name, declaration->As<ast::Variable>());
}

// Any name, with all the rules.
UMBER_NOINLINE const ast::Expression* Resolver::ResolveUnusualName(ast::Identifier& name) {
  const ast::Declaration* declaration = Lookup(name);
  if (declaration != nullptr && IsUnusable(*declaration)) return Fail(name);
  if (declaration == nullptr || !declaration->IsVariable()) {
    const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name.symbol);
    if (declaration == nullptr && predeclared.denotes == ast::Denotes::kConstant) {
      Require(Extension::kWgpuRayQuery, name.span, predeclared.name);
      if (RefuseTemplateList(name)) return Fail(name);
      name.type = ast::kU32Type;
      name.stage = EvaluationStage::kConst;
      return NewConstant(name, NewScalar(arena_, name.type, ast::Lane::Int(predeclared.value)));
    }
    ReportName(name, Wanted::kValue);
    return Fail(name);
  }
  const auto& variable = declaration->As<ast::Variable>();
  if (IsError(variable.type) || RefuseTemplateList(name)) return Fail(name);
  if (!bypassing_.empty()) CheckNotBypassed(name);
  return UseVariable(name, variable);
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveUnary(ast::Unary& unary) {
  if (unary.op == Op::kAddressOf) {
    unary.operand = ResolveExpression(unary.operand);
    return ApplyAddressOf(unary);
  }
  unary.operand = ResolveValue(unary.operand);
  return unary.op == Op::kIndirection ? ApplyIndirection(unary) : ApplyUnary(unary);
}

UMBER_NOINLINE const ast::Expression* Resolver::ApplyUnary(ast::Unary& unary) {
  const Type* result = builtin::SameTypeResult(unary.op, unary.operand->type, 1);
  if (result == nullptr) {
    builtin::Overload overload;
    if (!matcher_.Unary(unary.op, unary.operand, unary.span, overload)) return Fail(unary);
    unary.operand = Convert(unary.operand, overload.parameters[0]);
    result = overload.result;
  }
  const Expression* operands[] = {unary.operand};
  return FinishOperation(unary, result, operands);
}

UMBER_NOINLINE const ast::Expression* Resolver::ApplyAddressOf(ast::Unary& unary) {
  const Expression* place = unary.operand;
  if (IsError(place)) return Fail(unary);
  const Expression* object = ObjectOf(place);
  if (!place->IsPlace()) {
    NoteImmutable(diagnostics_.Error(place->span, "invalid-address-of",
                                     "only a variable, or a part of one, has an address"),
                  *place);
  } else if (place->space == AddressSpace::kHandle) {
    diagnostics_
        .Error(unary.span, "invalid-address-of",
               "a texture or sampler has no address; pass it as it is")
        .Fix(unary.span, TextOf(place->span));
  } else if (object != nullptr && object->type->Is(TypeKind::kVector)) {
    diagnostics_.Error(place->span, "invalid-address-of",
                       "the components of a vector have no address");
  } else {
    CountMutation(place);
    unary.effects = place->effects;
    unary.type = module_.types.Pointer(place->space, place->type, place->access);
    return &unary;
  }
  return Fail(unary);
}

const ast::Expression* Resolver::ApplyIndirection(ast::Unary& unary) {
  const Type* pointer = unary.operand->type;
  if (!pointer->Is(TypeKind::kPointer)) {
    if (!IsError(pointer)) {
      diagnostics_.Error(unary.span, "type-mismatch", "'*' needs a pointer, not '{}'", pointer);
    }
    return Fail(unary);
  }
  unary.effects = unary.operand->effects;
  unary.space = pointer->space;
  unary.access = pointer->access;
  unary.type = pointer->element;
  return &unary;
}

UMBER_NOINLINE const ast::Expression* Resolver::ResolveBinary(ast::Binary& binary) {
  const Expression* left = binary.left = ResolveValue(binary.left);
  const bool may_decide = left->kind == ExpressionKind::kConstant && left->type == ast::kBoolType;
  const Expression* right = binary.right =
      may_decide ? ResolveRightOfConstant(binary) : ResolveValue(binary.right);
  const Type* result =
      left->type == right->type ? builtin::SameTypeResult(binary.op, left->type, 2) : nullptr;
  if (result == nullptr) return ApplyBinary(binary);
  const Expression* operands[] = {left, right};
  return FinishOperation(binary, result, operands);
}

// The left operand is a constant bool, which may decide a `&&` or `||`.
UMBER_NOINLINE const ast::Expression* Resolver::ResolveRightOfConstant(const ast::Binary& binary) {
  const Op decided = ValueOf(binary.left)->lanes[0].AsBool() ? Op::kLogicalOr : Op::kLogicalAnd;
  const bool was_unevaluated = std::exchange(unevaluated_, unevaluated_ || binary.op == decided);
  const Expression* right = ResolveValue(binary.right);
  unevaluated_ = was_unevaluated;
  return right;
}

UMBER_NOINLINE const ast::Expression* Resolver::ApplyBinary(ast::Binary& binary) {
  builtin::Overload overload;
  if (!matcher_.Binary(binary.op, binary.left, binary.right, binary.span, overload)) {
    return Fail(binary);
  }
  binary.left = Convert(binary.left, overload.parameters[0]);
  binary.right = Convert(binary.right, overload.parameters[1]);
  const Expression* operands[] = {binary.left, binary.right};
  return FinishOperation(binary, overload.result, operands);
}

// Of an operation that is left to run time.
UMBER_NOINLINE const ast::Expression* Resolver::CheckConstantOperands(Expression& operation,
                                                                      ast::Expressions operands) {
  const auto is_constant = [](const Expression* operand) {
    return operand->stage == EvaluationStage::kConst;
  };
  const bool is_view = operation.op == Op::kBufferView || operation.op == Op::kBufferArrayView;
  if (unevaluated_ || !(is_view || std::ranges::any_of(operands, is_constant))) return &operation;
  return evaluator_.CheckOperands(operation.op, operation.type, operands, operation.span)
             ? &operation
             : Fail(operation);
}

UMBER_NOINLINE const ast::Expression* Resolver::Fold(const Expression& operation,
                                                     ast::Expressions operands) {
  if (unevaluated_) return NewConstant(operation, ZeroValue(arena_, operation.type));
  operand_values_.Clear();
  for (const Expression* operand : operands)
    operand_values_.Push(operand->As<ast::Constant>().value);
  const ast::Value* value =
      evaluator_.Apply(operation.op, operation.type, operand_values_.list(), operation.span);
  return value != nullptr ? NewConstant(operation, value) : Fail(operation);
}

UMBER_NOINLINE const ast::Expression* Resolver::NewConstant(const Expression& written,
                                                            const ast::Value* value) {
  auto* constant = new (arena_.Uninitialized<ast::Constant>(1)) ast::Constant;
  constant->kind = ExpressionKind::kConstant;
  constant->stage = EvaluationStage::kConst;
  constant->span = written.span;
  constant->type = written.type;
  constant->value = value;
  constant->written = &written;
  return constant;
}

// Says why a value that was meant as a place is none.
void Resolver::NoteImmutable(Report report, const Expression& value) {
  const Expression* root = &value;
  for (const Expression* inner = root; inner != nullptr;) {
    root = inner;
    const auto* constant = root->If<ast::Constant>();
    inner = constant != nullptr ? constant->written : ObjectOf(root);
  }
  const ast::Variable* variable = VariableOf(root);
  if (variable == nullptr) return;
  report.Note(variable->span, "'{}' is {}, which only names a value; {}", variable->name,
              DescribeKind(variable->kind),
              variable->kind == DeclarationKind::kParameter
                  ? "copy it to a 'var', or take a pointer"
                  : "declare it with 'var'");
  const Span keyword = {variable->whole.begin, variable->whole.begin + 3};
  if (TextOf(keyword) == "let" && root->type->Has(ast::kConstructible)) report.Fix(keyword, "var");
}

void Resolver::CountMutation(const Expression* place) {
  if (place->space != AddressSpace::kFunction) return;
  while (const Expression* object = ObjectOf(place)) place = object;
  const ast::Variable* variable = VariableOf(place);
  if (variable != nullptr && variable->mutations != UINT8_MAX) ++Mutable(*variable).mutations;
}

void Resolver::RecordOuterAccess(const Expression* view, ast::Access access) {
  if (function_ == nullptr) return;
  const bool is_writable = CanWrite(view->IsPlace() ? view->access : view->type->access);
  if (!is_writable && !has_pointer_parameters_) return;
  const ast::Variable& root = *aliases_.OriginOf(view).root;
  if (!root.module_scope && root.kind != DeclarationKind::kParameter) return;
  if (is_writable) {
    const auto effects = static_cast<uint8_t>((CanRead(access) ? ast::kReads : 0) |
                                              (CanWrite(access) ? ast::kWrites : 0));
    (root.module_scope ? outer_effects_ : function_->summary.effects) |= effects;
  }
  aliases_.Record(root, access);
}

}  // namespace umber::resolver
