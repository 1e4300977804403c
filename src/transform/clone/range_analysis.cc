// SPDX-License-Identifier: Apache-2.0

#include "src/transform/clone/range_analysis.h"

#include <algorithm>
#include <bit>

#include "src/transform/op_families.h"

namespace umber::transform {
namespace {

using ast::Expression;
using ast::Op;

// Wider than any type's range, for a result that is not known or may wrap.
constexpr Interval kUnbounded = {INT64_MIN, INT64_MAX};
constexpr Interval kShiftCounts = {0, 31};

Interval Union(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}
Interval Least(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::min(a.high, b.high)};
}
Interval Greatest(Interval a, Interval b) {
  return {std::max(a.low, b.low), std::max(a.high, b.high)};
}

Interval OfValue(const ast::Value& value) {
  Interval range = {value.lanes[0].AsInt(), value.lanes[0].AsInt()};
  for (uint32_t i = 1; i < value.type->rows; ++i)
    range = Union(range, {value.lanes[i].AsInt(), value.lanes[i].AsInt()});
  return range;
}

Interval Product(Interval a, Interval b) {
  constexpr Interval kNoOverflow = {INT32_MIN, INT32_MAX};
  if (!a.Within(kNoOverflow) || !b.Within(kNoOverflow)) return kUnbounded;
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

// The result before it wraps. A divisor that may be zero proves nothing: its guard may be off.
Interval Exact(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::kAdd: return {a.low + b.low, a.high + b.high};
    case Op::kSubtract: return {a.low - b.high, a.high - b.low};
    case Op::kMultiply: return Product(a, b);
    case Op::kDivide:
      if (a.low < 0 || b.low < 1) break;
      return {a.low / b.high, a.high / b.low};
    case Op::kRemainder:
      if (a.low < 0 || b.low < 1) break;
      return {0, std::min(a.high, b.high - 1)};
    case Op::kAnd:
      if (a.low < 0 && b.low < 0) break;
      return {0, std::min(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX)};
    case Op::kShiftLeft:
      if (!b.Within(kShiftCounts)) break;
      return Product(a, {int64_t{1} << b.low, int64_t{1} << b.high});
    case Op::kShiftRight:
      if (a.low < 0) break;
      return b.Within(kShiftCounts) ? Interval{a.low >> b.high, a.high >> b.low}
                                    : Interval{0, a.high};
    default: break;
  }
  return kUnbounded;
}

Op Negated(Op op) {
  switch (op) {
    case Op::kLess: return Op::kGreaterEqual;
    case Op::kLessEqual: return Op::kGreater;
    case Op::kGreater: return Op::kLessEqual;
    default: return Op::kLess;
  }
}

Op Mirrored(Op op) {
  switch (op) {
    case Op::kLess: return Op::kGreater;
    case Op::kLessEqual: return Op::kGreaterEqual;
    case Op::kGreater: return Op::kLess;
    default: return Op::kLessEqual;
  }
}

// Calls `visit` with each integer ordering that follows from `condition == truth`, both ways round.
template <typename Visit>
void ForEachComparison(const Expression* condition, bool truth, Visit& visit) {
  if (condition->op == Op::kNot)
    return ForEachComparison(condition->As<ast::Unary>().operand, !truth, visit);
  const auto* binary = condition->If<ast::Binary>();
  if (binary == nullptr) return;
  if (binary->op == (truth ? Op::kLogicalAnd : Op::kLogicalOr)) {
    ForEachComparison(binary->left, truth, visit);
    ForEachComparison(binary->right, truth, visit);
  } else if (kOrderings.Has(binary->op) && IsTracked(binary->left->type)) {
    const Op op = truth ? binary->op : Negated(binary->op);
    visit(Comparison{op, binary->left, binary->right});
    visit(Comparison{Mirrored(op), binary->right, binary->left});
  }
}

bool BoundsAbove(Op comparison) { return comparison == Op::kLess || comparison == Op::kLessEqual; }

// The values of `left` that pass the comparison for some `right` within its range.
Interval Passing(Op op, Interval right) {
  if (BoundsAbove(op)) return {INT64_MIN, right.high - (op == Op::kLess ? 1 : 0)};
  return {right.low + (op == Op::kGreater ? 1 : 0), INT64_MAX};
}

Interval Intersection(Interval a, Interval b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

// Whether it always ends in `break` or `return`.
bool Leaves(const ast::Statement* statement) {
  return statement != nullptr && !statement->Has(ast::kNext) && !statement->Has(ast::kContinues);
}

// What every iteration ends with, `break if` aside, or null.
const ast::Statement* LastStatementOf(const ast::Loop& loop) {
  if (loop.continuing != nullptr && !loop.continuing->statements.empty())
    return loop.continuing->statements.back();
  const ast::Statements body = loop.body->statements;
  return body.empty() || loop.body->Has(ast::kContinues) ? nullptr : body.back();
}

}  // namespace

const ast::Variable* LocalReadBy(const Expression* expression) {
  if (expression->op == Op::kLoad) expression = expression->As<ast::Unary>().operand;
  const ast::Variable* variable = VariableOf(expression);
  return variable != nullptr && !variable->module_scope ? variable : nullptr;
}

void RangeAnalysis::BeginFunction(const ast::Function& function) {
  in_entry_point_ = &function == lowered_.source_entry_point;
  if (!enabled_) return;
  locals_.Clear();
  undo_.Clear();
  lengths_.Forget(0);
  locals_.GrowTo(function.local_count);
  for (const ast::Variable* parameter : function.parameters) {
    if (IsTracked(parameter->type))
      locals_[parameter->id] = {Interval::Of(parameter->type), {}, true};
  }
}

void RangeAnalysis::Declare(const ast::Variable& variable) {
  if (!enabled_ || !IsTracked(variable.type)) return;
  const Interval initial = variable.initializer != nullptr ? Of(variable.initializer) : Interval{};
  locals_[variable.id] = {initial, initial, variable.mutations == 0, true};
  const Expression* value = variable.initializer;
  if (variable.mutations == 0 && value != nullptr) BoundByLengths({&variable}, value, false);
}

const RangeAnalysis::Local* RangeAnalysis::StableLocal(const ast::Variable* variable) const {
  if (!enabled_ || variable == nullptr || !locals_[variable->id].stable) return nullptr;
  return &locals_[variable->id];
}

void RangeAnalysis::Change(const ast::Variable& variable, Interval range) {
  Local& local = locals_[variable.id];
  undo_.Push({variable.id, local});
  local.range = range;
  local.stable = true;
}

void RangeAnalysis::Forget(size_t mark) {
  while (undo_.size() > mark) {
    const Undo undo = undo_.Pop();
    locals_[undo.id] = undo.before;
  }
  lengths_.Forget(mark);
}

void RangeAnalysis::Narrow(const Comparison& comparison) {
  if (BoundsAbove(comparison.op)) {
    const LocalScalar subject = LocalScalar::ReadBy(comparison.left);
    if (subject.variable != nullptr &&
        (subject.variable->mutations == 0 || StableLocal(subject.variable) != nullptr)) {
      BoundByLengths(subject, comparison.right, comparison.op == Op::kLess);
    }
  }
  const ast::Variable* variable = LocalReadBy(comparison.left);
  const Local* local = StableLocal(variable);
  if (local == nullptr) return;
  const Interval range = Intersection(local->range, Passing(comparison.op, Of(comparison.right)));
  if (range.low <= range.high) Change(*variable, range);
}

void RangeAnalysis::Assume(const Expression* condition, bool truth) {
  const auto narrow = [&](const Comparison& comparison) { Narrow(comparison); };
  if (enabled_) ForEachComparison(condition, truth, narrow);
}

std::optional<Update> RangeAnalysis::UpdateOf(const ast::Loop& loop) const {
  const ast::Statement* last = LastStatementOf(loop);
  const auto* assign = last != nullptr ? last->If<ast::Assign>() : nullptr;
  if (assign == nullptr || assign->target == nullptr) return std::nullopt;
  const ast::Variable* counter = LocalReadBy(assign->target);
  // One that is declared inside the loop starts afresh each time round.
  if (counter == nullptr || counter->mutations != 1 || !locals_[counter->id].declared)
    return std::nullopt;
  const auto* binary = assign->op == Op::kStore ? assign->value->If<ast::Binary>() : nullptr;
  if (binary != nullptr && LocalReadBy(binary->left) == counter)
    return Update{counter, binary->op, binary->right};
  return Update{counter, assign->op, assign->value};
}

std::optional<RangeAnalysis::Count> RangeAnalysis::CountOf(const Update& update) const {
  const auto [counter, op, amount] = update;
  const bool rises = op == Op::kAdd || op == Op::kMultiply || op == Op::kShiftLeft;
  const bool falls = op == Op::kSubtract || op == Op::kDivide || op == Op::kShiftRight;
  if (!rises && !falls) return std::nullopt;
  const Interval step = amount != nullptr ? Of(amount) : Interval{1, 1};
  if (step.low < (op == Op::kMultiply || op == Op::kDivide ? 2 : 1)) return std::nullopt;
  if (op == Op::kShiftRight && !step.Within(kShiftCounts)) return std::nullopt;
  return Count{counter, op, step, rises};
}

bool RangeAnalysis::Count::Approaches(const Comparison& test) const {
  return LocalReadBy(test.left) == counter && BoundsAbove(test.op) == rises;
}

// A counter that cannot wrap ends its loop, and never leaves the side of its first value.
bool RangeAnalysis::Ends(const Count& count, const Comparison& test, bool tested_first) {
  if (!count.Approaches(test)) return false;
  const bool additive = count.op == Op::kAdd || count.op == Op::kSubtract;
  if (!tested_first && !additive) return false;
  const Interval whole = Interval::Of(count.counter->type);
  const Interval initial = tested_first ? locals_[count.counter->id].initial : whole;
  const Interval side =
      count.rises ? Interval{initial.low, whole.high} : Interval{whole.low, initial.high};
  const Interval passing = Intersection(side, Passing(test.op, Of(test.right)));
  if (passing.low > passing.high) return true;
  if (!additive && passing.low < 1) return false;
  if (!Exact(count.op, passing, count.step).Within(whole)) return false;
  if (tested_first) Change(*count.counter, side);
  return true;
}

// By its condition, by an `if` that opens its body, or by its `break if`.
bool RangeAnalysis::Ends(const Count& count, const ast::Loop& loop) {
  bool finite = false;
  const auto try_test = [&](const Expression* condition, bool truth, bool tested_first) {
    const auto visit = [&](const Comparison& test) {
      finite = finite || Ends(count, test, tested_first);
    };
    if (condition != nullptr) ForEachComparison(condition, truth, visit);
  };
  try_test(loop.condition, true, true);
  const ast::Statements body = loop.body->statements;
  if (const auto* guard = body.empty() ? nullptr : body.front()->If<ast::IfElse>()) {
    if (Leaves(guard->body)) try_test(guard->condition, false, true);
    if (Leaves(guard->otherwise)) try_test(guard->condition, true, true);
  }
  try_test(loop.break_if, false, false);
  return finite;
}

// A step that divides 2^32 brings a counter that wraps back to the values that it has had.
bool RangeAnalysis::CountsToFixedLimit(const Count& count, const ast::Loop& loop) {
  const Expression* condition = loop.condition;
  if (condition == nullptr || loop.body->Has(ast::kBreaks) || loop.body->Has(ast::kReturns))
    return false;
  if (!kOrderings.Has(condition->op)) return false;
  const auto& test = condition->As<ast::Binary>();
  return test.right->effects == 0 && count.Approaches({test.op, test.left, test.right}) &&
         (count.op == Op::kAdd || count.op == Op::kSubtract) && count.step.low == count.step.high &&
         std::has_single_bit(static_cast<uint64_t>(count.step.low));
}

void RangeAnalysis::EnterLoop(const ast::Loop& loop, ast::Loop& clone) {
  if (!enabled_) return;
  if (Leaves(loop.body)) {
    clone.termination = ast::Termination::kFinite;
    return;
  }
  if (const std::optional<Update> update = UpdateOf(loop)) {
    const std::optional<Count> count = CountOf(*update);
    if (count && Ends(*count, loop)) {
      clone.termination = ast::Termination::kFinite;
    } else if (count && CountsToFixedLimit(*count, loop)) {
      clone.termination = ast::Termination::kFiniteUnlessLimitIsLast;
      clone.step = static_cast<uint32_t>(count->step.low);
    }
    // Whatever the update does, the counter keeps one value from the condition until then.
    const ast::Variable& counter = *update->counter;
    if (StableLocal(&counter) == nullptr) Change(counter, Interval::Of(counter.type));
  }
  if (loop.condition != nullptr) Assume(loop.condition, true);
}

Interval RangeAnalysis::OfContents(const Expression* place) const {
  const Local* local = StableLocal(LocalReadBy(place));
  return local != nullptr ? local->range : Interval::Of(place->type);
}

// Of a parameter of the entry point, or of a member of one.
Interval RangeAnalysis::OfInput(const Expression* input, uint32_t component) const {
  const auto* member = input->op == Op::kMember ? &input->As<ast::Member>() : nullptr;
  const ast::Variable* parameter = VariableOf(member != nullptr ? member->object : input);
  if (!in_entry_point_ || parameter == nullptr ||
      parameter->kind != ast::DeclarationKind::kParameter)
    return kUnbounded;
  const ast::Io* io =
      member != nullptr ? parameter->type->AsStruct().members[member->index].io : parameter->io;
  if (io == nullptr) return kUnbounded;

  if (lowered_.specialized_size != std::array<const Expression*, 3>{}) return kUnbounded;
  const std::array<uint32_t, 3>& size = lowered_.workgroup_size;
  if (io->builtin == ast::BuiltinValue::kLocalInvocationIndex)
    return {0, int64_t{size[0]} * size[1] * size[2] - 1};
  if (io->builtin != ast::BuiltinValue::kLocalInvocationId) return kUnbounded;
  return {0, int64_t{component < 3 ? size[component] : std::max({size[0], size[1], size[2]})} - 1};
}

Interval RangeAnalysis::OfCall(const ast::Call& call, int depth) const {
  const ast::Expressions arguments = call.arguments;
  const auto of = [&](const Expression* argument) { return Of(argument, depth - 1); };
  switch (call.op) {
    case Op::kMin: return Least(of(arguments[0]), of(arguments[1]));
    case Op::kMax: return Greatest(of(arguments[0]), of(arguments[1]));
    case Op::kClamp: return Least(Greatest(of(arguments[0]), of(arguments[1])), of(arguments[2]));
    case Op::kSelect: return Union(of(arguments[0]), of(arguments[1]));
    case Op::kConvert:
    case Op::kBitcast:
      if (arguments[0]->type->IsBool()) return {0, 1};
      return IsTracked(arguments[0]->type) ? of(arguments[0]) : kUnbounded;
    case Op::kConstruct: {
      Interval range = arguments.empty() ? Interval{} : of(arguments[0]);
      for (size_t i = 1; i < arguments.size(); ++i) range = Union(range, of(arguments[i]));
      return range;
    }
    case Op::kArrayLength:
      return {0, static_cast<int64_t>(UINT32_MAX / arguments[0]->type->element->stride())};
    default: return kUnbounded;
  }
}

Interval RangeAnalysis::Of(const Expression* expression, int depth) const {
  constexpr uint32_t kAnyComponent = 3;
  const Interval whole = Interval::Of(expression->type);
  Interval range = kUnbounded;
  if (const ast::Value* value = ValueOf(expression)) return OfValue(*value);
  if (!enabled_ || depth == 0) return whole;

  if (expression->op == Op::kLoad) return OfContents(expression->As<ast::Unary>().operand);
  if (const ast::Variable* variable = VariableOf(expression)) {
    if (!variable->module_scope) {
      range = Intersection(OfContents(expression), OfInput(expression, kAnyComponent));
    } else if (const ast::Value* value = overrides_.Known(variable)) {
      range = OfValue(*value);
    }
  } else if (const auto* binary = expression->If<ast::Binary>()) {
    range = Exact(binary->op, Of(binary->left, depth - 1), Of(binary->right, depth - 1));
  } else if (expression->op == Op::kSwizzle) {
    const auto& member = expression->As<ast::Member>();
    range = Intersection(
        Of(member.object, depth - 1),
        OfInput(member.object, member.swizzle.count == 1 ? member.swizzle[0] : kAnyComponent));
  } else if (expression->op == Op::kMember) {
    range = OfInput(expression, kAnyComponent);
  } else if (const auto* call = expression->If<ast::Call>()) {
    range = OfCall(*call, depth);
  }
  // In code that never runs, what is assumed may leave no value at all.
  return range.Within(whole) && range.low <= range.high ? range : whole;
}

bool RangeAnalysis::IsSafe(Op op, const ast::Type* type, Interval left, Interval right) {
  switch (op) {
    case Op::kDivide: return right.low > 0 || right.high < -1;
    case Op::kRemainder: return right.low > 0 && left.low >= 0;
    case Op::kShiftLeft:
    case Op::kShiftRight: return right.Within(kShiftCounts);
    default: return Exact(op, left, right).Within(Interval::Of(type));
  }
}

}  // namespace umber::transform
