// SPDX-License-Identifier: Apache-2.0
//
// The builder's expressions.

#include <algorithm>

#include "src/builtin/builtin.h"
#include "src/constant/evaluation.h"
#include "src/transform/builder.h"

namespace umber::transform {
namespace {

using ast::ExpressionKind;

const Type* BinaryResult(Op op, const Type* left, const Type* right) {
  switch (op) {
    case Op::kEqual:
    case Op::kNotEqual:
    case Op::kLess:
    case Op::kLessEqual:
    case Op::kGreater:
    case Op::kGreaterEqual: return ast::WithScalar(left, TypeKind::kBool);
    case Op::kMultiply:
      if (left->Is(TypeKind::kMatrix) && !right->IsScalar())
        return ast::Shaped(left->scalar, left->rows, right->columns);
      if (left->Is(TypeKind::kVector) && right->Is(TypeKind::kMatrix))
        return ast::Shaped(left->scalar, right->columns);
      [[fallthrough]];
    default: return left->IsScalar() && right->scalar == left->scalar ? right : left;
  }
}

// A swizzle of a place with several components, which the lowered form lacks.
const ast::Member* AsSwizzleView(const Expression* expression) {
  const bool is_view =
      expression->op == Op::kSwizzle && expression->IsPlace() && !expression->type->IsScalar();
  return is_view ? &expression->As<ast::Member>() : nullptr;
}

bool IsAggregateValue(const Expression* expression) {
  return !expression->IsPlace() && expression->type->IsAggregate();
}

}  // namespace

Expression Builder::Header(ExpressionKind kind, Op op, const Type* type, uint8_t effects) const {
  return {.kind = kind, .op = op, .effects = effects, .span = span_, .type = type};
}

Expression Builder::StepHeader(ExpressionKind kind, Op op, const Type* type,
                               const Expression* object) const {
  Expression header = Header(kind, op, type, object->effects);
  header.space = object->space;
  header.access = object->access;
  return header;
}

const Expression* Builder::Constant(const ast::Value* value) {
  Expression header = Header(ExpressionKind::kConstant, Op::kNone, value->type, 0);
  header.stage = ast::EvaluationStage::kConst;
  return arena_.New<ast::Constant>(header, value);
}

const Expression* Builder::Number(const Type* type, double value) {
  if (!type->IsFloat())
    return Constant(ast::Splat(arena_, type, ast::Lane::Int(static_cast<int64_t>(value))));
  if (type->Has(ast::kHas64Bits))
    return Constant(ast::Splat(arena_, type, ast::Lane::Float(value)));
  const double rounded =
      type->Has(ast::kHasF16) ? ast::FromF16Bits(ast::ToF16Bits(value)) : static_cast<float>(value);
  return Constant(ast::Splat(arena_, type, ast::Lane::Float(rounded)));
}

const Expression* Builder::Zero(const Type* type) { return Constant(ast::ZeroValue(arena_, type)); }

const Expression* Builder::Name(const ast::Variable* variable) {
  Expression header = Header(ExpressionKind::kIdentifier, Op::kNone, variable->type, 0);
  if (variable->space != AddressSpace::kHandle) {
    header.space = variable->space;
    header.access = variable->access;
  }
  return arena_.New<ast::Identifier>(header, variable);
}

const Expression* Builder::Index(Pair object_and_index, bool proven_safe) {
  const auto [object, index] = object_and_index;
  if (const ast::Member* view = AsSwizzleView(object)) {
    const ast::NewLanes components(arena_, ast::WithScalar(view->type, TypeKind::kU32));
    for (uint32_t i = 0; i < view->swizzle.count; ++i)
      components.lanes[i] = ast::Lane::Int(view->swizzle[i]);
    return Index({view->object, Index({Constant(components.value), index}, proven_safe)},
                 kProvenSafe);
  }
  if (const ast::Value* known = ValueOf(index);
      known != nullptr && object->type->Is(TypeKind::kVector)) {
    if (known->lanes[0].bits < object->type->count)
      return Part(object, static_cast<uint32_t>(known->lanes[0].bits));
  }
  Expression header = StepHeader(ExpressionKind::kIndex, Op::kIndex, object->type->element, object);
  header.effects |= index->effects;
  header.proven_safe = proven_safe;
  return chain_.Offer(arena_.New<ast::Index>(header, object, index), IsAggregateValue(object));
}

const Expression* Builder::Member(const Expression* object, uint32_t index) {
  if (ValueOf(object) != nullptr) return Part(object, index);
  const ast::StructMember& member = object->type->AsStruct().members[index];
  return chain_.Offer(
      arena_.New<ast::Member>(StepHeader(ExpressionKind::kMember, Op::kMember, member.type, object),
                              object, member.symbol, static_cast<uint16_t>(index)),
      !object->IsPlace());
}

const Expression* Builder::Swizzle(const Expression* vector, ast::Swizzle swizzle) {
  const Type* type = ast::Shaped(vector->type->scalar, swizzle.count);
  if (const ast::Value* known = ValueOf(vector)) {
    const ast::NewLanes picked(arena_, type);
    for (uint32_t i = 0; i < swizzle.count; ++i) picked.lanes[i] = known->lanes[swizzle[i]];
    return Constant(picked.value);
  }
  if (vector->op == Op::kSwizzle) {
    const auto& inner = vector->As<ast::Member>();
    ast::Swizzle composed;
    for (uint32_t i = 0; i < swizzle.count; ++i) composed.Add(inner.swizzle[swizzle[i]]);
    return Swizzle(inner.object, composed);
  }
  constexpr uint32_t kIdentity = ast::Swizzle::Of("xyzw").packed;
  if (type == vector->type && swizzle.packed == (kIdentity & ((1U << 2 * swizzle.count) - 1)))
    return vector;
  return chain_.Offer(
      arena_.New<ast::Member>(StepHeader(ExpressionKind::kMember, Op::kSwizzle, type, vector),
                              vector, ast::Symbol{}, uint16_t{0}, swizzle));
}

const Expression* Builder::Part(const Expression* object, uint32_t index) {
  const Type* type = object->type;
  if (type->IsScalar()) return object;
  if (const ast::Value* known = ValueOf(object))
    return Constant(ast::ElementOf(arena_, known, index));
  if (type->Is(TypeKind::kStruct)) return Member(object, index);
  if (type->Is(TypeKind::kVector))
    return Swizzle(object, ast::Swizzle{1, static_cast<uint8_t>(index)});
  return Index({object, U32(index)}, kProvenSafe);
}

const Expression* Builder::Retyped(const Expression* resource) {
  const Expression* name = Name(&RootOf(resource));
  if (!IsBindingElement(resource)) return name;
  return Index({name, resource->As<ast::Index>().index}, kProvenSafe);
}

const Expression* Builder::Reinterpret(Op op, const Type* type, Operands operands) {
  ast::Call* place = NewCall(op, type, operands, 0);
  place->space = operands[0]->space;
  place->access = operands[0]->access;
  return chain_.Offer(place);
}

const Expression* Builder::Load(const Expression* place) {
  if (const ast::Member* view = AsSwizzleView(place))
    return Swizzle(Load(view->object), view->swizzle);
  // What a read-only reference parameter refers to cannot change during the call.
  const uint8_t effects = place->effects | (CanWrite(place->access) ? ast::kReads : 0);
  return chain_.OfferLoad(
      arena_.New<ast::Unary>(Header(ExpressionKind::kUnary, Op::kLoad, place->type, effects),
                             place),
      place->space);
}

void Builder::Store(Pair place_and_value) {
  auto [place, value] = place_and_value;
  if (const ast::Member* view = AsSwizzleView(place)) {
    const Expression* vector = Once(view->object);
    value = Once(value);
    for (uint32_t i = 0; i < view->swizzle.count; ++i)
      Store({Part(vector, view->swizzle[i]), Part(value, i)});
    return;
  }
  const auto* store = arena_.New<ast::Assign>(
      ast::Statement{ast::StatementKind::kAssign, ast::kNext, span_}, place, value);
  if (!chain_.OfferStore(store)) statements_.Push(store);
}

const Expression* Builder::Unary(Op op, const Expression* operand) {
  return chain_.Offer(arena_.New<ast::Unary>(
      Header(ExpressionKind::kUnary, op, operand->type, operand->effects), operand));
}

const Expression* Builder::Binary(Op op, Pair operands, bool proven_safe) {
  const auto [left, right] = operands;
  Expression header = Header(ExpressionKind::kBinary, op, BinaryResult(op, left->type, right->type),
                             left->effects | right->effects);
  header.proven_safe = proven_safe;
  return chain_.Offer(arena_.New<ast::Binary>(header, left, right));
}

const Expression* Builder::LastIndex(const Expression* count) {
  const Expression* last = Unary(Op::kLastIndex, count);
  return last->op != Op::kLastIndex ? last : Binary(Op::kSubtract, {count, Number(count->type, 1)});
}

ast::Call* Builder::NewCall(Op op, const Type* type, Operands arguments, uint8_t effects) {
  auto* copy = arena_.Uninitialized<const Expression*>(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    copy[i] = arguments[i];
    effects |= arguments[i]->effects;
  }
  return arena_.New<ast::Call>(Header(ExpressionKind::kCall, op, type, effects), nullptr,
                               ast::Expressions(copy, arguments.size()));
}

const Expression* Builder::Construct(const Type* type, Operands arguments) {
  if (arguments.size() == 1 && arguments[0]->type == type) return arguments[0];
  return chain_.Offer(NewCall(Op::kConstruct, type, arguments, 0),
                      type->IsAggregate() && std::ranges::any_of(arguments, IsAggregateValue));
}

const Expression* Builder::Widen(const Expression* value, const Type* shape) {
  if (!value->type->IsScalar() || shape->IsScalar()) return value;
  const Type* type = ast::Shaped(value->type->scalar, shape->rows);
  const ast::Value* known = ValueOf(value);
  return known != nullptr ? Constant(ast::Splat(arena_, type, known->lanes[0]))
                          : Construct(type, {value});
}

const Expression* Builder::Convert(TypeKind scalar, const Expression* value) {
  const Type* type = ast::WithScalar(value->type, scalar);
  if (type == value->type) return value;
  const ast::Value* known = ValueOf(value);
  if (known != nullptr && type->IsInteger() && value->type->IsInteger()) {
    const ast::NewLanes converted(arena_, type);
    for (uint32_t i = 0; i < type->rows; ++i) {
      converted.lanes[i] = constant::Evaluation::Wrap(known->lanes[i].bits, scalar);
    }
    return Constant(converted.value);
  }
  return chain_.Offer(NewCall(Op::kConvert, type, {value}, 0));
}

const Expression* Builder::Bitcast(const Type* type, const Expression* value) {
  if (type == value->type) return value;
  if (type->IsInteger() && value->type->IsInteger() && type->rows == value->type->rows) {
    if (value->kind == ExpressionKind::kConstant) return Convert(type->scalar, value);
    // There and back, as between two wrapping operations.
    if (value->op == Op::kBitcast && value->As<ast::Call>().arguments[0]->type == type)
      return value->As<ast::Call>().arguments[0];
  }
  return chain_.Offer(NewCall(Op::kBitcast, type, {value}, 0));
}

const Expression* Builder::Builtin(Op op, const Type* type, Operands arguments) {
  return chain_.Offer(NewCall(op, type, arguments, builtin::EffectsOf(op)));
}

const Expression* Builder::Texture(Op op, const Type* type, const ast::TextureOperands& operands) {
  uint8_t effects = builtin::EffectsOf(op);
  ForEachOperand(operands, [&](const Expression* operand) { effects |= operand->effects; });
  return chain_.Offer(
      arena_.New<ast::TextureCall>(Header(ExpressionKind::kTexture, op, type, effects), operands));
}

const ast::Identifier* Builder::Callee(const ast::Function* function) {
  return arena_.New<ast::Identifier>(
      Header(ExpressionKind::kIdentifier, Op::kNone, function->return_type, 0), function);
}

const Expression* Builder::Intrinsic(std::string_view spelling, const Type* type,
                                     Operands arguments, uint8_t effects) {
  auto* function = arena_.New<ast::Function>();
  function->kind = ast::DeclarationKind::kFunction;
  function->name = spelling;
  function->return_type = type;
  ast::Call* call = NewCall(Op::kIntrinsic, type, arguments, effects);
  call->callee = Callee(function);
  return chain_.Offer(call);
}

const Expression* Builder::Call(const ast::Function* function, Operands arguments) {
  ast::Call* call = NewCall(Op::kCall, function->return_type, arguments, function->summary.effects);
  call->callee = Callee(function);
  return chain_.Offer(call, std::ranges::any_of(arguments, IsAggregateValue));
}

const Expression* Builder::Input(const ast::Io* io, const Type* type) {
  return chain_.Offer(
      arena_.New<ast::Input>(Header(ExpressionKind::kInput, Op::kInput, type, 0), io));
}

const Expression* Builder::Input(ast::BuiltinValue builtin, const Type* type) {
  return Input(arena_.New<ast::Io>(ast::Io{.builtin = builtin, .span = span_}), type);
}

const Expression* Builder::Nothing() { return Zero(ast::kVoidType); }

const Expression* Builder::Rebuild(const Expression& original, Operands operands) {
  ast::Call* call = NewCall(original.op, original.type, operands, original.effects);
  call->callee = original.As<ast::Call>().callee;
  return Keep(*call);
}

const Expression* Builder::Keep(const Expression& expression) {
  bool uses_aggregate = false;
  ForEachChild(expression,
               [&](const Expression* operand) { uses_aggregate |= IsAggregateValue(operand); });
  return chain_.Offer(&expression, uses_aggregate);
}

const Expression* Builder::MapIndices(const Expression* place,
                                      absl::FunctionRef<const Expression*(const Expression*)> map) {
  const Expression* parent = ParentOf(place);
  if (parent == nullptr) return place;
  steps_.Spend(2);
  const Expression* object = MapIndices(parent, map);
  if (const auto* step = place->If<ast::Index>()) {
    auto* copy = arena_.New<ast::Index>(*place, object, map(step->index));
    copy->effects = object->effects | copy->index->effects;
    return copy;
  }
  if (const auto* step = place->If<ast::Member>()) {
    if (object == parent) return place;
    auto* copy = arena_.New<ast::Member>(*step);
    copy->object = object;
    copy->effects = object->effects;
    return copy;
  }
  const std::span<const Expression*> operands = arena_.Copy(place->As<ast::Call>().arguments);
  auto* copy = arena_.New<ast::Call>(*place, nullptr, operands);
  copy->effects = 0;
  for (const Expression*& operand : operands.subspan(1)) {
    operand = map(operand);
    copy->effects |= operand->effects;
  }
  return copy;
}

const Expression* Builder::Once(const Expression* expression) {
  if (expression->kind == ExpressionKind::kConstant ||
      expression->kind == ExpressionKind::kIdentifier)
    return expression;
  if (expression->IsPlace() || expression->type->IsHandle())
    return MapIndices(expression, [&](const Expression* index) { return Once(index); });
  return Let("value", expression);
}

}  // namespace umber::transform
