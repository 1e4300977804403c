// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/specializer.h"

#include <algorithm>

#include "src/transform/op_families.h"
#include "src/transform/pipeline/spec_ids.h"

namespace umber::transform {
namespace {

bool IsSpecializable(Op op) {
  if (kOperators.Has(op)) return true;
  return op == Op::kConvert || op == Op::kBitcast || op == Op::kSelect || op == Op::kAbs ||
         op == Op::kMin || op == Op::kMax || op == Op::kClamp;
}

}  // namespace

Specializer::Specializer(Context& context, Overrides& overrides)
    : context_(context),
      b_(context.builder),
      ids_(SpecIdsOf(context.lowered.source, context.arena)),
      constants_(context.arena),
      types_(context.arena) {
  Vector<const ast::ModuleVariable*> ordered(context.arena);
  for (const ast::ReachedVariable& reached : context.reach.variables)
    ordered.Push(reached.variable);
  std::sort(ordered.begin(), ordered.end(),
            [](const auto* a, const auto* b) { return a->order < b->order; });
  ordered_ = ordered.list();

  for (const ast::ModuleVariable* variable : ordered_) {
    if (variable->kind == ast::DeclarationKind::kOverride) {
      AddOverride(*variable, overrides);
    } else if (variable->type->Has(ast::kOverrideSized)) {
      AddArray(*variable);
    }
  }
  for (uint32_t axis = 0; axis < context.lowered.specialized_size.size(); ++axis) {
    const Expression* size = context.lowered.source_entry_point->workgroup_size[axis];
    if (size != nullptr && ValueOf(size) == nullptr) {
      context.lowered.specialized_size[axis] = Convert(ast::kU32Type, Size(size, axis));
    }
  }
}

const Expression* Specializer::Find(const ast::Variable& override) const {
  const Expression* const* found = constants_.Find(&override);
  return found != nullptr ? *found : nullptr;
}

const Type* Specializer::StoreType(const ast::Variable& variable) const {
  const Type* const* found = types_.Find(&variable);
  return found != nullptr ? *found : variable.type;
}

void Specializer::AddOverride(const ast::ModuleVariable& override, Overrides& overrides) {
  const std::optional<uint32_t> id = ids_[override.id];
  const ast::Value* value = overrides.Known(&override);
  if (value == nullptr && override.initializer == nullptr) {
    // With 1, not 0, a size is valid.
    value = ValueOf(b_.Number(override.type, 1));
    overrides.Assume(override, value);
  }
  if (value == nullptr) value = ValueOf(override.initializer);

  const Expression* constant = nullptr;
  if (value != nullptr) {
    constant = Define(b_.Constant(value), id, &override);
  } else if (Obstacle(override.initializer) == nullptr) {
    constant = Specialize(override.initializer);
  }
  constants_[&override] = constant;
}

void Specializer::AddArray(const ast::ModuleVariable& variable) {
  const Expression* count = variable.type->override_count;
  if (const std::optional<uint32_t> id = ids_[variable.id]) {
    const Type* type = context_.lowered.types.Array(variable.type->element, 0, Size(count, *id));
    types_[&variable] = type;
  } else {
    context_.diagnostics.Error(count->span, "not-specializable",
                               "a buffer's size cannot be a specialization constant");
  }
}

// Null after an error. Through an alias, any number of arrays may share `written`.
const Expression* Specializer::SpecializeSize(const Expression* written) {
  if (const Expression* const* known = constants_.Find(written)) return *known;
  if (const Expression* obstacle = Obstacle(written)) {
    context_.diagnostics
        .Error(obstacle->span, "not-specializable",
               "a size depends on this, which SPIR-V cannot compute from specialization constants")
        .Note(written->span,
              "a size may use integer and bool scalars, their operators and conversions, and "
              "'abs', 'clamp', 'max', 'min' and 'select'");
    return constants_[written] = nullptr;
  }
  return constants_[written] = Specialize(written);
}

const Expression* Specializer::Size(const Expression* written, uint32_t id) {
  const Expression* follows = SpecializeSize(written);
  if (follows == nullptr) return b_.U32(1);
  const ast::Variable* override = VariableOf(written);
  if (override != nullptr && ids_[override->id] == id) return follows;
  const Expression* unset = b_.Zero(written->type);
  const Expression* own = Define(unset, id);
  return Select({own, follows, Operation(Op::kEqual, {own, unset})});
}

// The first part that SPIR-V cannot compute, or null.
const Expression* Specializer::Obstacle(const Expression* expression) const {
  if (!expression->type->IsScalar() || expression->type->IsFloat() ||
      expression->type->Has(ast::kHas64Bits))
    return expression;
  if (expression->kind == ast::ExpressionKind::kConstant) return nullptr;
  if (const ast::Variable* override = VariableOf(expression)) {
    return Find(*override) != nullptr ? nullptr : expression;
  }
  if (!IsSpecializable(expression->op)) return expression;
  const Expression* found = nullptr;
  ForEachChild(*expression, [&](const Expression* operand) {
    if (found == nullptr) found = Obstacle(operand);
  });
  return found;
}

const Expression* Specializer::Specialize(const Expression* expression) {
  if (const ast::Variable* override = VariableOf(expression)) return Find(*override);
  if (const auto* unary = expression->If<ast::Unary>()) {
    return Define(b_.Unary(unary->op, Specialize(unary->operand)));
  }
  if (const auto* binary = expression->If<ast::Binary>()) return SpecializeBinary(*binary);
  const auto* call = expression->If<ast::Call>();
  return call != nullptr ? SpecializeCall(*call) : expression;
}

// Every constant is computed, so a divisor that WGSL's `&&` or `||` would skip becomes 1.
const Expression* Specializer::SpecializeBinary(const ast::Binary& binary) {
  const Expression* left = Specialize(binary.left);
  const ShortCircuit* const outer = short_circuit_;
  const ShortCircuit inner = {left, binary.op == Op::kLogicalAnd, outer};
  if (inner.is_and || binary.op == Op::kLogicalOr) short_circuit_ = &inner;
  const Expression* right = Specialize(binary.right);
  short_circuit_ = outer;

  if (binary.op == Op::kDivide || binary.op == Op::kRemainder) {
    for (const ShortCircuit* test = outer; test != nullptr; test = test->outer) {
      const Expression* one = b_.Number(right->type, 1);
      right = test->is_and ? Select({one, right, test->left}) : Select({right, one, test->left});
    }
  }
  return Operation(binary.op, {left, right});
}

const Expression* Specializer::SpecializeCall(const ast::Call& call) {
  const Expression* operands[3] = {};
  for (size_t i = 0; i < call.arguments.size(); ++i) operands[i] = Specialize(call.arguments[i]);
  const auto [x, y, z] = operands;
  switch (call.op) {
    case Op::kSelect: return Select({x, y, z});
    case Op::kMin: return Extreme(Op::kLess, {x, y});
    case Op::kMax: return Extreme(Op::kGreater, {x, y});
    case Op::kClamp: return Extreme(Op::kLess, {Extreme(Op::kGreater, {x, y}), z});
    case Op::kAbs:
      return x->type->IsSigned() ? Extreme(Op::kGreater, {x, Define(b_.Unary(Op::kNegate, x))}) : x;
    default: return Convert(call.type, x);
  }
}

const Expression* Specializer::Extreme(Op comparison, Pair operands) {
  return Select({operands.second, operands.first, Operation(comparison, operands)});
}

const Expression* Specializer::Operation(Op op, Pair operands) {
  if (op != Op::kRemainder || !operands.first->type->IsSigned()) {
    return Define(b_.Binary(op, operands));
  }
  // Vulkan leaves the remainder of a negative operand undefined.
  const Expression* whole =
      Operation(Op::kMultiply, {Operation(Op::kDivide, operands), operands.second});
  return Operation(Op::kSubtract, {operands.first, whole});
}

const Expression* Specializer::Select(Operands operands) {
  return Define(b_.Builtin(Op::kSelect, operands));
}

const Expression* Specializer::Convert(const Type* type, const Expression* value) {
  if (value->type == type) return value;
  if (type->IsBool()) return Operation(Op::kNotEqual, {value, b_.Zero(value->type)});
  if (value->type->IsBool()) return Select({b_.Zero(type), b_.Number(type, 1), value});
  return Define(b_.Convert(type->scalar, value));
}

const Expression* Specializer::Define(const Expression* value, std::optional<uint32_t> id,
                                      const ast::Declaration* source) {
  if (!id && value->kind == ast::ExpressionKind::kConstant) return value;
  ast::Variable* constant = b_.NewVariable(ast::DeclarationKind::kOverride, value->type, source);
  constant->initializer = value;
  context_.lowered.spec_constants.Push({constant, id});
  return b_.Name(constant);
}

}  // namespace umber::transform
