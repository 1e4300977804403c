// SPDX-License-Identifier: Apache-2.0

#include "src/constant/evaluator.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>

#include "src/base/inlining.h"
#include "src/constant/evaluation.h"

namespace umber::constant {
namespace {

UMBER_NOINLINE const Value* Construct(Arena& arena, const ast::Type* type, Values parts) {
  if (parts.empty()) return ZeroValue(arena, type);
  if (!type->HasLanes()) return arena.New<Value>(type, nullptr, arena.Copy(parts).data());
  if (parts.size() == 1 && parts[0]->type->IsScalar())
    return Splat(arena, type, parts[0]->lanes[0]);
  const ast::NewLanes result(arena, type);
  Lane* next = result.lanes;
  for (const Value* part : parts) {
    for (uint32_t i = 0; i < part->type->lanes(); ++i) *next++ = part->lanes[i];
  }
  return result.value;
}

}  // namespace

const Value* Evaluator::Apply(ast::Op op, const ast::Type* result, Values operands, Span span) {
  if (op == ast::Op::kConstruct) return Construct(arena_, result, operands);
  if (op == ast::Op::kConvert) return Materialize(operands[0], result, span);
  // WGSL has no negative literals, so this is the commonest operation by far.
  if (op == ast::Op::kNegate && result->IsScalar() && result->IsFloat()) {
    return NewScalar(arena_, result, Lane::Float(-operands[0]->lanes[0].AsFloat()));
  }
  return ApplyBuiltin(op, result, operands, span);
}

// Or an index.
UMBER_NOINLINE const Value* Evaluator::ApplyBuiltin(ast::Op op, const ast::Type* result,
                                                    Values operands, Span span) {
  Evaluation e = {arena_, diagnostics_, op, result, operands[0]->type, operands, span};
  CheckKnownOperands(e);
  if (e.failed) return nullptr;
  if (op == ast::Op::kIndex) {
    return ElementOf(arena_, operands[0], static_cast<uint32_t>(operands[1]->lanes[0].bits));
  }
  // A product of matrices, a determinant or a builtin of vectors takes many steps for its result.
  const uint64_t lanes = std::max(e.type->lanes(), operands.back()->type->lanes());
  steps_.Spend(lanes * std::max<uint64_t>(lanes, 16));
  const Value* value = EvaluateBuiltin(e);
  return e.failed ? nullptr : value;
}

const Value* Evaluator::Swizzle(const Value* vector, ast::Swizzle swizzle) {
  const ast::NewLanes result(arena_, ast::Shaped(vector->type->scalar, swizzle.count));
  for (uint32_t i = 0; i < swizzle.count; ++i) result.lanes[i] = vector->lanes[swizzle[i]];
  return result.value;
}

// An automatic conversion gives what the value constructor would, so this serves for both. Most
// are of a literal that fits, which needs none of the general rules.
const Value* Evaluator::Materialize(const Value* value, const ast::Type* type, Span span) {
  if (value->type == ast::kAbstractIntType) {
    if ((type == ast::kI32Type || type == ast::kU32Type) && value->lanes[0].bits <= INT32_MAX) {
      return arena_.New<Value>(type, value->lanes, nullptr);
    }
  } else if (value->type == ast::kAbstractFloatType && type == ast::kF32Type) {
    if (const double real = value->lanes[0].AsFloat(); std::fabs(real) <= FLT_MAX) {
      return NewScalar(arena_, type, Lane::Float(static_cast<float>(real)));
    }
  }
  return MaterializeParts(value, type, span);
}

UMBER_NOINLINE const Value* Evaluator::MaterializeParts(const Value* value, const ast::Type* type,
                                                        Span span) {
  if (value->type == type) return value;
  if (type->HasLanes()) {
    Evaluation e = {arena_, diagnostics_, ast::Op::kConvert, type, value->type, {}, span};
    const ast::NewLanes result(arena_, type);
    for (uint32_t i = 0; i < type->lanes(); ++i) {
      result.lanes[i] = e.Convert(value->lanes[i], value->type->scalar, type->scalar);
    }
    return e.failed ? nullptr : result.value;
  }
  if (value->elements == nullptr) return ZeroValue(arena_, type);
  if (const Value* const* known = materialized_.Find({value, type})) return *known;
  // A failure is not remembered, as each use has its error. So stop once none is shown.
  if (diagnostics_.full()) return nullptr;
  const bool is_struct = type->Is(TypeKind::kStruct);
  const size_t count = is_struct ? type->AsStruct().members.size() : type->count;
  auto* elements = arena_.Uninitialized<const Value*>(count);
  for (size_t i = 0; i < count; ++i) {
    const ast::Type* element = is_struct ? type->AsStruct().members[i].type : type->element;
    elements[i] = Materialize(value->elements[i], element, span);
    if (elements[i] == nullptr) return nullptr;
  }
  return materialized_[{value, type}] = arena_.New<Value>(type, nullptr, elements);
}

}  // namespace umber::constant
