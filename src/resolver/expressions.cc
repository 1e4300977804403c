// SPDX-License-Identifier: Apache-2.0
//
// Expressions: names, operators, and access to the components of composites.

#include <algorithm>
#include <array>
#include <utility>

#include "src/base/spelling.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::AddressSpace;
using ast::DeclarationKind;
using ast::EvaluationStage;
using ast::ExpressionKind;
using ast::Op;
using ast::TypeKind;

// A component is a place if its object is, and is known when its object is.
void InheritFromObject(ast::Expression& access, const ast::Expression& object) {
  access.stage = object.stage;
  access.effects = object.effects;
  access.space = object.space;
  access.access = object.access;
}

// 0 to 3 for "xyzw", 4 to 7 for "rgba", and 8 for any other.
uint32_t SwizzleLetter(char letter) {
  static constexpr auto kCodes = [] {
    std::array<uint8_t, 256> codes = {};
    codes.fill(8);
    for (uint8_t code = 0; code < 8; ++code) codes[static_cast<uint8_t>("xyzwrgba"[code])] = code;
    return codes;
  }();
  return kCodes[static_cast<uint8_t>(letter)];
}

// GLSL's names for "xyzw".
constexpr std::string_view kTextureLetters = "stpq";

// Why `letters` is not a swizzle of a vector of `width`.
const char* SwizzleFault(std::string_view letters, uint32_t width) {
  const auto any = [&](auto holds) {
    return std::any_of(letters.begin(), letters.end(),
                       [&](char c) { return holds(SwizzleLetter(c)); });
  };
  if (any([](uint32_t code) { return code == 8; })) return "its letters are 'xyzw' or 'rgba'";
  if (letters.size() > 4) return "a swizzle has at most 4 letters";
  if (any([&](uint32_t code) { return code % 4 >= width; })) {
    return width == 2 ? "it has only 'xy', or 'rg'" : "it has only 'xyz', or 'rgb'";
  }
  return "'xyzw' and 'rgba' cannot be mixed";
}

}  // namespace

// Gives a value or a place.
const ast::Expression* Resolver::ResolveExpression(const Expression* expression) {
  Expression& node = Mutable(*expression);
  switch (node.kind) {
    case ExpressionKind::kIdentifier:
    case ExpressionKind::kTemplated: return ResolveIdentifier(static_cast<ast::Identifier&>(node));
    case ExpressionKind::kUnary: return ResolveUnary(static_cast<ast::Unary&>(node));
    case ExpressionKind::kBinary: return ResolveBinary(static_cast<ast::Binary&>(node));
    case ExpressionKind::kIndex: return ResolveIndex(static_cast<ast::Index&>(node));
    case ExpressionKind::kMember: return ResolveMember(static_cast<ast::Member&>(node));
    case ExpressionKind::kCall: return ResolveCallValue(static_cast<ast::Call&>(node));
    case ExpressionKind::kConstant:
    case ExpressionKind::kTexture:
    case ExpressionKind::kInput: break;
  }
  return expression;
}

const ast::Expression* Resolver::ResolveIdentifier(ast::Identifier& name) {
  const ast::Declaration* declaration = Lookup(name);
  if (declaration != nullptr && IsUnusable(*declaration)) return Fail(name);
  if (declaration == nullptr || !declaration->IsVariable()) [[unlikely]] {
    const ast::Predeclared& predeclared = symbols_.PredeclaredOf(name.symbol);
    if (declaration == nullptr && predeclared.denotes == ast::Denotes::kConstant) {
      Require(Extension::kWgpuRayQuery, name.span, predeclared.name);
      if (RefuseTemplateList(name)) return Fail(name);
      name.type = ast::kU32Type;
      name.stage = EvaluationStage::kConst;
      return NewConstant(name, Splat(arena_, name.type, ast::Lane::Int(predeclared.value)));
    }
    ReportName(name, Wanted::kValue);
    return Fail(name);
  }
  const auto& variable = declaration->As<ast::Variable>();
  if (IsError(variable.type)) return Fail(name);
  if (name.kind == ExpressionKind::kTemplated && RefuseTemplateList(name)) return Fail(name);
  if (!bypassing_.empty()) CheckNotBypassed(name);

  name.type = variable.type;
  if (variable.kind == DeclarationKind::kConst) {
    name.stage = EvaluationStage::kConst;
    return NewConstant(name, variable.initializer->As<ast::Constant>().value);
  }
  name.space = variable.space;
  name.access = variable.access;
  if (variable.module_scope) {
    if (variable.kind == DeclarationKind::kOverride) name.stage = EvaluationStage::kOverride;
    AddUse(variable.As<ast::ModuleVariable>(), name.span);
  }
  return &name;
}

const ast::Expression* Resolver::ResolveUnary(ast::Unary& unary) {
  if (unary.op == Op::kAddressOf) {
    unary.operand = ResolveExpression(unary.operand);
    return ApplyAddressOf(unary);
  }
  unary.operand = ResolveValue(unary.operand);
  return unary.op == Op::kIndirection ? ApplyIndirection(unary) : ApplyUnary(unary);
}

const ast::Expression* Resolver::ApplyUnary(ast::Unary& unary) {
  builtin::Overload overload;
  if (!matcher_.Unary(unary.op, unary.operand, unary.span, overload)) return Fail(unary);
  unary.operand = Convert(unary.operand, overload.parameters[0]);
  return FinishOperation(unary, overload.result, {&unary.operand, 1});
}

const ast::Expression* Resolver::ApplyAddressOf(ast::Unary& unary) {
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

const ast::Expression* Resolver::ResolveBinary(ast::Binary& binary) {
  binary.left = ResolveValue(binary.left);
  const bool is_logical = binary.op == Op::kLogicalAnd || binary.op == Op::kLogicalOr;
  const ast::Value* decider =
      is_logical && binary.left->type == ast::kBoolType ? ValueOf(binary.left) : nullptr;
  if (decider == nullptr || decider->lanes[0].AsBool() != (binary.op == Op::kLogicalOr)) {
    binary.right = ResolveValue(binary.right);
    return ApplyBinary(binary);
  }
  const bool was_unevaluated = std::exchange(unevaluated_, true);
  binary.right = ResolveValue(binary.right);
  unevaluated_ = was_unevaluated;
  return ApplyBinary(binary);
}

const ast::Expression* Resolver::ApplyBinary(ast::Binary& binary) {
  builtin::Overload overload;
  if (!matcher_.Binary(binary.op, binary.left, binary.right, binary.span, overload)) {
    return Fail(binary);
  }
  binary.left = Convert(binary.left, overload.parameters[0]);
  binary.right = Convert(binary.right, overload.parameters[1]);
  const Expression* operands[] = {binary.left, binary.right};
  return FinishOperation(binary, overload.result, operands);
}

// What stands before `[` or `.`; a pointer is followed.
const ast::Expression* Resolver::ResolveObject(const Expression* object) {
  object = ResolveExpression(object);
  if (!object->type->Is(TypeKind::kPointer)) return object;
  Require(Extension::kPointerCompositeAccess, object->span, "pointer.member or pointer[index]");
  return ApplyIndirection(*arena_.New<ast::Unary>(Expression{.kind = ExpressionKind::kUnary,
                                                             .op = Op::kIndirection,
                                                             .implicit = true,
                                                             .span = object->span},
                                                  object));
}

const ast::Expression* Resolver::ResolveIndex(ast::Index& access) {
  access.object = ResolveObject(access.object);
  access.index = RequireInteger(ResolveValue(access.index), {"an index"});
  const Type* type = access.object->type;
  if (!type->Is(TypeKind::kArray) && !type->Is(TypeKind::kVector) && !type->Is(TypeKind::kMatrix) &&
      !type->Is(TypeKind::kBindingArray)) {
    if (!IsError(type)) {
      diagnostics_.Error(access.object->span, "not-indexable",
                         "only an array, vector or matrix can be indexed, not '{}'", type);
    }
    return Fail(access);
  }
  if (IsError(access.index)) return Fail(access);
  if (access.index->stage != EvaluationStage::kConst) access.object = Concretize(access.object);
  if (IsError(access.object)) return Fail(access);
  access.space = access.object->space;
  access.access = access.object->access;
  const Expression* operands[] = {access.object, access.index};
  return FinishOperation(access, access.object->type->element, operands);
}

const ast::Expression* Resolver::ResolveMember(ast::Member& access) {
  const Expression* object = access.object = ResolveObject(access.object);
  if (object->type->Is(TypeKind::kVector)) return ResolveSwizzle(access);
  const ast::StructMember* member = nullptr;
  if (object->type->Is(TypeKind::kStruct))
    member = FindMember(object->type->AsStruct(), access.symbol);
  if (member == nullptr) [[unlikely]] {
    if (!IsError(object) && access.symbol != ast::Symbol::kNone) ReportMember(access);
    return Fail(access);
  }
  if (IsError(member->type)) return Fail(access);
  InheritFromObject(access, *object);
  access.index = static_cast<uint16_t>(member - object->type->AsStruct().members.data());
  access.type = member->type;
  const ast::Value* value = ValueOf(object);
  return value != nullptr ? NewConstant(access, ElementOf(arena_, value, access.index)) : &access;
}

const ast::Expression* Resolver::ResolveSwizzle(ast::Member& access) {
  const Expression* object = access.object;
  const std::string_view letters = symbols_.TextOf(access.symbol);
  if (letters.empty()) return Fail(access);  // It is missing from broken code.
  const uint32_t first_of_set = SwizzleLetter(letters[0]) & 4;
  ast::Swizzle swizzle;
  for (const char letter : letters) {
    const uint32_t component = SwizzleLetter(letter) ^ first_of_set;
    if (component >= object->type->rows || swizzle.count == 4) [[unlikely]] {
      ReportMember(access);
      return Fail(access);
    }
    swizzle.Add(component);
  }
  InheritFromObject(access, *object);
  access.op = Op::kSwizzle;
  access.swizzle = swizzle;
  access.type = Shaped(object->type->scalar, swizzle.count);
  const ast::Value* value = ValueOf(object);
  return value != nullptr ? NewConstant(access, evaluator_.Swizzle(value, swizzle)) : &access;
}

void Resolver::ReportMember(const ast::Member& access) {
  const Type* type = access.object->type;
  const std::string_view name = symbols_.TextOf(access.symbol);
  const Span span = Tail(access.span, name.size());
  if (type->Is(TypeKind::kVector)) {
    Report report = diagnostics_.Error(span, "invalid-swizzle", "'{}' has no '{}': {}", type, name,
                                       SwizzleFault(name, type->rows));
    const std::string_view usable = kTextureLetters.substr(0, type->rows);
    if (name.size() <= 4 && name.find_first_not_of(usable) == std::string_view::npos) {
      const auto letters = [name](Formatter& out) {
        for (const char letter : name) out << "xyzw"[kTextureLetters.find(letter)];
      };
      report.Note(span, "did you mean '{}'?", letters).Fix(span, "{}", letters);
    } else if (name == "length") {
      report.Note(span, "its length is 'length({})'", TextOf(access.object->span));
    }
    return;
  }
  Speller speller(name);
  if (type->Is(TypeKind::kStruct) && !diagnostics_.full()) {
    for (const ast::StructMember& member : type->AsStruct().members) speller.Consider(member.name);
  }
  if (!speller.best().empty()) {
    diagnostics_
        .Error(span, "unknown-member", "'{}' has no member '{}'; did you mean '{}'?", type, name,
               speller.best())
        .Fix(span, speller.best());
    return;
  }
  Report report = diagnostics_.Error(span, "unknown-member", "'{}' has no member '{}'", type, name);
  if (type->Is(TypeKind::kStruct) && type->AsStruct().declaration != nullptr) {
    report.Note(type->AsStruct().declaration->span, "'{}' is declared here", type);
  } else if (type->Is(TypeKind::kStruct)) {
    const List<ast::StructMember> members = type->AsStruct().members;
    report.Note(span, "its members are {}", [&](Formatter& out) {
      for (size_t i = 0; i < members.size(); ++i)
        out << (i == 0                    ? "'"
                : i + 1 == members.size() ? " and '"
                                          : ", '")
            << members[i].name << '\'';
    });
  } else if (type->Is(TypeKind::kArray) && type->Has(ast::kRuntimeSized) && name == "length") {
    report.Note(span, "its length is 'arrayLength(&{})'", TextOf(access.object->span));
  } else if (type->IsScalar() && SwizzleLetter(name[0]) != 8) {
    report.Note(span, "a scalar has no swizzles, but 'vec3(x)' repeats one");
  }
}

// Gives an operator, index, constructor or builtin call its type, stage and effects, and folds it
// if it is a const-expression. The operands have been converted.
const ast::Expression* Resolver::FinishOperation(Expression& operation, const Type* type,
                                                 ast::Expressions operands, EvaluationStage stage) {
  uint8_t effects = operation.effects;
  bool has_constant = false;
  for (const Expression* operand : operands) {
    if (IsError(operand)) return Fail(operation);
    stage = std::max(stage, operand->stage);
    effects |= operand->effects;
    has_constant |= operand->stage == EvaluationStage::kConst;
  }
  operation.type = type;
  operation.stage = stage;
  operation.effects = effects;
  if (stage == EvaluationStage::kConst) return Fold(operation, operands);
  const bool checks =
      (has_constant || operation.op == Op::kBufferView || operation.op == Op::kBufferArrayView) &&
      !unevaluated_;
  if (checks && !evaluator_.CheckOperands(operation.op, type, operands, operation.span)) {
    return Fail(operation);
  }
  return &operation;
}

const ast::Expression* Resolver::Fold(const Expression& operation, ast::Expressions operands) {
  if (unevaluated_) return NewConstant(operation, ZeroValue(arena_, operation.type));
  operand_values_.Clear();
  for (const Expression* operand : operands)
    operand_values_.Push(operand->As<ast::Constant>().value);
  const ast::Value* value =
      evaluator_.Apply(operation.op, operation.type, operand_values_.list(), operation.span);
  return value != nullptr ? NewConstant(operation, value) : Fail(operation);
}

const ast::Expression* Resolver::NewConstant(const Expression& written, const ast::Value* value) {
  return arena_.New<ast::Constant>(Expression{.kind = ExpressionKind::kConstant,
                                              .stage = EvaluationStage::kConst,
                                              .span = written.span,
                                              .type = written.type},
                                   value, &written);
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

// Notes a read or write through a pointer or reference, for alias analysis and the summary.
void Resolver::RecordAccess(const Expression* view, AddressSpace space, ast::Access access) {
  if (function_ == nullptr || (space == AddressSpace::kFunction && !has_pointer_parameters_))
    return;
  const bool is_writable = CanWrite(view->IsPlace() ? view->access : view->type->access);
  if (!is_writable && !has_pointer_parameters_) return;
  const ast::Variable& root = *aliases_.OriginOf(view).root;
  if (!root.module_scope && root.kind != DeclarationKind::kParameter) return;
  aliases_.Record(root, access);
  if (!is_writable) return;
  const auto effects = static_cast<uint8_t>((CanRead(access) ? ast::kReads : 0) |
                                            (CanWrite(access) ? ast::kWrites : 0));
  (root.module_scope ? outer_effects_ : function_->summary.effects) |= effects;
}

}  // namespace umber::resolver
