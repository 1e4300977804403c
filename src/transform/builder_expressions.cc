// SPDX-License-Identifier: Apache-2.0
//
// The builder's expressions.

#include <algorithm>
#include <new>

#include "src/base/inlining.h"
#include "src/builtin/builtin.h"
#include "src/constant/evaluation.h"
#include "src/transform/builder.h"

namespace umber::transform {
namespace {

using ast::ExpressionKind;

const Type* BinaryResult(Op op, const Type* left, const Type* right) {
  if (left == right && op < Op::kEqual) return left;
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

template <typename Node>
UMBER_INLINE Node* Builder::NewNode(Op op, const Type* type, uint8_t effects, size_t extra_bytes) {
  auto* node = new (arena_.Allocate(sizeof(Node) + extra_bytes)) Node;
  node->kind = Node::kKind;
  node->op = op;
  node->effects = effects;
  node->span = span_;
  node->type = type;
  return node;
}

template <typename Node>
UMBER_INLINE Node* Builder::NewStep(Op op, const Type* type, const Expression* object) {
  auto* step = NewNode<Node>(op, type, object->effects);
  step->space = object->space;
  step->access = object->access;
  step->object = object;
  return step;
}

const Expression* Builder::Constant(const ast::Value* value) {
  auto* constant = NewNode<ast::Constant>(Op::kNone, value->type, 0);
  constant->stage = ast::EvaluationStage::kConst;
  constant->value = value;
  return constant;
}

UMBER_FLATTEN UMBER_NOINLINE const Expression* Builder::U32(uint64_t value) {
  return Constant(
      ast::NewScalar(arena_, ast::kU32Type, ast::Lane::Int(static_cast<uint32_t>(value))));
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
  auto* name = NewNode<ast::Identifier>(Op::kNone, variable->type, 0);
  name->declaration = variable;
  if (variable->space != AddressSpace::kHandle) {
    name->space = variable->space;
    name->access = variable->access;
  }
  return name;
}

const Expression* Builder::Index(Pair object_and_index, bool proven_safe) {
  const Expression* object = object_and_index.first;
  const Expression* index = object_and_index.second;
  if (object->type->Is(TypeKind::kVector)) [[unlikely]] {
    if (const Expression* simpler = IndexOfVector(object, index, proven_safe)) return simpler;
  }
  auto* step = NewStep<ast::Index>(Op::kIndex, object->type->element, object);
  step->effects |= index->effects;
  if (proven_safe) step->proven_safe = true;
  step->index = index;
  return chain_.OfferIndex(step);
}

// Null if it stays an index of `vector`.
UMBER_NOINLINE const Expression* Builder::IndexOfVector(const Expression* vector,
                                                        const Expression* index, bool proven_safe) {
  if (const ast::Member* view = AsSwizzleView(vector)) {
    const ast::NewLanes components(arena_, ast::WithScalar(view->type, TypeKind::kU32));
    for (uint32_t i = 0; i < view->swizzle.count; ++i)
      components.lanes[i] = ast::Lane::Int(view->swizzle[i]);
    return Index({view->object, Index({Constant(components.value), index}, proven_safe)},
                 kProvenSafe);
  }
  const ast::Value* known = ValueOf(index);
  if (known == nullptr || known->lanes[0].bits >= vector->type->count) return nullptr;
  return Part(vector, static_cast<uint32_t>(known->lanes[0].bits));
}

const Expression* Builder::Member(const Expression* object, uint32_t index) {
  if (object->kind == ExpressionKind::kConstant) return Part(object, index);
  const ast::StructMember& member = object->type->AsStruct().members[index];
  auto* step = NewStep<ast::Member>(Op::kMember, member.type, object);
  step->symbol = member.symbol;
  step->index = static_cast<uint16_t>(index);
  return chain_.Offer(step, !object->IsPlace());
}

const Expression* Builder::Swizzle(const Expression* vector, ast::Swizzle swizzle) {
  if (vector->kind == ExpressionKind::kConstant || vector->op == Op::kSwizzle) [[unlikely]] {
    return FoldSwizzle(vector, swizzle);
  }
  constexpr uint32_t kIdentity = ast::Swizzle::Of("xyzw").packed;
  if (swizzle.count == vector->type->rows &&
      swizzle.packed == (kIdentity & ((1U << 2 * swizzle.count) - 1))) {
    return vector;
  }
  auto* step =
      NewStep<ast::Member>(Op::kSwizzle, ast::Shaped(vector->type->scalar, swizzle.count), vector);
  step->swizzle = swizzle;
  return chain_.Offer(step);
}

// Of a constant, or of another swizzle.
UMBER_NOINLINE const Expression* Builder::FoldSwizzle(const Expression* vector,
                                                      ast::Swizzle swizzle) {
  if (const ast::Value* known = ValueOf(vector)) {
    const ast::NewLanes picked(arena_, ast::Shaped(vector->type->scalar, swizzle.count));
    for (uint32_t i = 0; i < swizzle.count; ++i) picked.lanes[i] = known->lanes[swizzle[i]];
    return Constant(picked.value);
  }
  const auto& inner = vector->As<ast::Member>();
  ast::Swizzle composed;
  for (uint32_t i = 0; i < swizzle.count; ++i) composed.Add(inner.swizzle[swizzle[i]]);
  return Swizzle(inner.object, composed);
}

UMBER_NOINLINE const Expression* Builder::Part(const Expression* object, uint32_t index) {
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
  if (const ast::Member* view = AsSwizzleView(place)) return LoadView(*view);
  auto* load = NewNode<ast::Unary>(Op::kLoad, place->type, 0);
  // What a read-only reference parameter refers to cannot change during the call.
  load->effects = place->effects | (CanWrite(place->access) ? ast::kReads : 0);
  load->operand = place;
  return chain_.OfferLoad(load);
}

UMBER_NOINLINE const Expression* Builder::LoadView(const ast::Member& view) {
  return Swizzle(Load(view.object), view.swizzle);
}

void Builder::Store(Pair place_and_value) {
  const Expression* place = place_and_value.first;
  const Expression* value = place_and_value.second;
  if (const ast::Member* view = AsSwizzleView(place)) return StoreView(*view, value);
  auto* store = NewStatement<ast::Assign>();
  store->target = place;
  store->value = value;
  if (!chain_.OfferStore(store)) statements_.Push(store);
}

UMBER_NOINLINE void Builder::StoreView(const ast::Member& view, const Expression* value) {
  const Expression* vector = Once(view.object);
  value = Once(value);
  for (uint32_t i = 0; i < view.swizzle.count; ++i)
    Store({Part(vector, view.swizzle[i]), Part(value, i)});
}

const Expression* Builder::Unary(Op op, const Expression* operand) {
  auto* unary = NewNode<ast::Unary>(op, operand->type, operand->effects);
  unary->operand = operand;
  return chain_.Offer(unary);
}

const Expression* Builder::Binary(Op op, Pair operands, bool proven_safe) {
  auto* binary = NewNode<ast::Binary>(op, nullptr, 0);
  if (proven_safe) binary->proven_safe = true;
  const Expression* left = binary->left = operands.first;
  const Expression* right = binary->right = operands.second;
  binary->type = BinaryResult(op, left->type, right->type);
  binary->effects = left->effects | right->effects;
  return chain_.OfferBinary(binary);
}

const Expression* Builder::LastIndex(const Expression* count) {
  const Expression* last = Unary(Op::kLastIndex, count);
  return last->op != Op::kLastIndex ? last : Binary(Op::kSubtract, {count, Number(count->type, 1)});
}

UMBER_INLINE ast::Call* Builder::NewCall(Op op, const Type* type, Operands arguments,
                                         uint8_t effects) {
  auto* call = NewNode<ast::Call>(op, type, 0, arguments.size_bytes());
  auto* copy = reinterpret_cast<const Expression**>(call + 1);
  call->callee = nullptr;
  call->arguments = {copy, arguments.size()};
  for (const Expression* argument : arguments) {
    *copy++ = argument;
    effects |= argument->effects;
  }
  call->effects = effects;
  return call;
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
  return value->type->scalar == scalar ? value : NewConversion(scalar, value);
}

UMBER_NOINLINE const Expression* Builder::NewConversion(TypeKind scalar, const Expression* value) {
  const Type* type = ast::WithScalar(value->type, scalar);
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
  auto* call = NewNode<ast::TextureCall>(op, type, effects);
  call->operands = operands;
  return chain_.Offer(call);
}

const ast::Identifier* Builder::Callee(const ast::Function* function) {
  auto* name = NewNode<ast::Identifier>(Op::kNone, function->return_type, 0);
  name->declaration = function;
  return name;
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
  auto* input = NewNode<ast::Input>(Op::kInput, type, 0);
  input->io = io;
  return chain_.Offer(input);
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

UMBER_NOINLINE const Expression* Builder::With(const Expression* value, Op op, double number) {
  const bool shifts = op == Op::kShiftLeft || op == Op::kShiftRight;
  const Type* type = shifts ? ast::WithScalar(value->type, TypeKind::kU32) : value->type;
  return Binary(op, {value, Number(type, number)});
}

UMBER_NOINLINE const Expression* Builder::Once(const Expression* expression) {
  if (expression->kind == ExpressionKind::kConstant ||
      expression->kind == ExpressionKind::kIdentifier)
    return expression;
  if (expression->IsPlace() || expression->type->IsHandle())
    return MapIndices(expression, [&](const Expression* index) { return Once(index); });
  return Let("value", expression);
}

}  // namespace umber::transform
