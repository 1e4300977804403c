// SPDX-License-Identifier: Apache-2.0
//
// A wrong proof shows a shader what another program left in workgroup memory. So this knows one
// way to fill a variable, in which each element has one invocation as its *owner*:
//
//   sums[index] = x;    tile[id.y][id.x] = x;    if index == 0 { total = x; }
//   workgroupBarrier();
//
// The argument has four steps.
// 1. A *filling store* is one whose indices, as sums of multiples of the local invocation id, count
//    through the whole variable. The owner of an element is the invocation whose id has the digits
//    of its indices, and is 0 on the other axes. Two stores may have different owners, so only the
//    first such store to a variable, and those with the same owners, count.
// 2. A variable is `stored` at a point if each owner that gets there has made a filling store. That
//    holds after an `if` when it holds on each side that can end normally, or on the first side if
//    all owners pass the condition. Nothing that a loop, a `switch` or a callee stores counts after
//    it, nor does a loop's body count in its `continuing`. So no jump can pass round a store.
// 3. It is `ready` after a workgroup barrier at which it is `stored`. WGSL allows a barrier only in
//    uniform control flow: if one invocation gets there then all owners do, whatever early returns
//    come before it.
// 4. Every mention of the variable is a read, unless it is the root of a store's target. A call
//    reads what its callee would if nothing were ready. No read may come where it is not `ready`.
//
// It reads the lowered tree, where overrides are constants and pointers have become the places that
// they name. It leaves alone a variable whose accesses a transform has rewritten.

#include "src/transform/entry_point/unwritten_reads.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "src/ast/parts.h"
#include "src/base/vector.h"

namespace umber::transform {
namespace {

using PerAxis = std::array<uint32_t, 3>;

// `constant` plus the sum of `factors` times the local invocation id. It is an i32 or u32 that is
// from 0 to INT32_MAX in every invocation, so no step of it wraps.
struct IdSum {
  // Among the invocations whose ids go up to `top`. The least is `constant`.
  uint64_t Greatest(const PerAxis& top) const {
    uint64_t sum = constant;
    for (size_t axis = 0; axis < 3; ++axis) sum += uint64_t{factors[axis]} * top[axis];
    return sum;
  }

  PerAxis factors = {};
  uint32_t constant = 0;
};

struct Owners {
  bool operator==(const Owners&) const = default;

  PerAxis bytes = {};  // How far a step along each axis moves in the variable.
  PerAxis top = {};    // No owner has a greater id.
};

class UnwrittenReads {
 public:
  UnwrittenReads(const Lowered& lowered, Arena& arena)
      : lowered_(lowered), spared_by_(arena.NewArray<Set>(lowered.function_count)) {}

  void Analyze() {
    for (size_t axis = 0; axis < 3; ++axis) last_id_[axis] = lowered_.workgroup_size[axis] - 1;
    if (lowered_.specialized_size != std::array<const Expression*, 3>{}) return;
    for (const ast::ModuleVariable* variable : lowered_.variables) {
      if (variable->space == ast::AddressSpace::kWorkgroup && !variable->dropped &&
          variable->representation == ast::Representation::kTyped && count_ < kMostTracked) {
        tracked_[count_++].id = variable->id;
      }
    }
    // Callees come first, and so the entry point is the last of the author's functions.
    for (const ast::Function* function : lowered_.functions) {
      if (!function->generated) entry_point_ = function;
    }
    for (const ast::Function* function : lowered_.functions) {
      spared_ = (Set{1} << count_) - 1;
      has_owners_ = 0;
      facts_ = {};
      Walk(function->body);
      spared_by_[function->id] = spared_;
    }
  }

  bool MayReadUnwritten(const ast::Variable& variable) const {
    return entry_point_ == nullptr || (spared_by_[entry_point_->id] & SetOf(variable)) == 0;
  }

 private:
  using Set = uint64_t;  // A bit for each of `tracked_`.
  static constexpr size_t kMostTracked = 63;
  // The nodes that one question may visit. `let`s can make a small source a huge expression.
  static constexpr int kSteps = 48;

  struct Tracked {
    uint32_t id = 0;
    Owners owners;
  };
  struct Facts {
    Set stored = 0;
    Set ready = 0;
  };

  // `count_` if it is not tracked.
  size_t PositionOf(const ast::Variable& variable) const {
    size_t position = 0;
    while (position < count_ && tracked_[position].id != variable.id) ++position;
    return position;
  }
  Set SetOf(const ast::Variable& variable) const { return Set{1} << PositionOf(variable); }

  // Reads all that the expression mentions.
  void Walk(const Expression* expression) {
    if (const ast::Variable* variable = VariableOf(expression)) {
      if (variable->space == ast::AddressSpace::kWorkgroup)
        spared_ &= facts_.ready | ~SetOf(*variable);
    } else if (expression->op == Op::kCall) {
      spared_ &= facts_.ready | spared_by_[CalleeOf(expression->As<ast::Call>()).id];
    }
    ForEachChild(*expression, [&](const Expression* operand) { Walk(operand); });
  }

  void Walk(const ast::Statement* statement) {
    if ((spared_ & ~facts_.ready) == 0) return;  // Nothing in it can change an answer.
    if (const auto* branch = statement->If<ast::IfElse>()) return WalkIf(*branch);
    if (const auto* store = statement->If<ast::Assign>())
      return WalkStore(store->target, store->value);
    if (const auto* evaluate = statement->If<ast::Evaluate>()) {
      if (evaluate->call->op == Op::kWorkgroupBarrier) facts_.ready |= facts_.stored;
      if (evaluate->call->op == Op::kAtomicStore) {
        const ast::Expressions arguments = evaluate->call->As<ast::Call>().arguments;
        return WalkStore(arguments[0], arguments[1]);
      }
    }
    const Facts before = facts_;
    ForEachPart(*statement, [&](const auto* part) {
      Walk(part);
      if (statement->kind != ast::StatementKind::kBlock) facts_ = before;
    });
  }

  void WalkIf(const ast::IfElse& branch) {
    Walk(branch.condition);
    const Facts before = facts_;
    Walk(branch.body);
    const Facts first = facts_;
    facts_ = before;
    if (branch.otherwise != nullptr) Walk(branch.otherwise);
    if (!branch.body->Has(ast::kNext)) return;
    if (branch.otherwise != nullptr && !branch.otherwise->Has(ast::kNext)) {
      facts_ = first;
      return;
    }
    const Set only_first = first.stored & ~facts_.stored;
    facts_ = {first.stored & facts_.stored, first.ready & facts_.ready};
    for (size_t i = 0; only_first >> i != 0; ++i) {
      steps_left_ = kSteps;
      if ((only_first >> i & 1) != 0 && AllPass(branch.condition, tracked_[i].owners.top))
        facts_.stored |= Set{1} << i;
    }
  }

  void WalkStore(const Expression* target, const Expression* value) {
    Walk(value);
    const Expression* root = target;
    for (; root->op == Op::kIndex || root->kind == ast::ExpressionKind::kMember;
         root = ParentOf(root)) {
      if (root->op == Op::kIndex) Walk(root->As<ast::Index>().index);
    }
    const ast::Variable* variable = VariableOf(root);
    if (variable == nullptr) return Walk(root);
    const size_t position =
        root->space == ast::AddressSpace::kWorkgroup ? PositionOf(*variable) : count_;
    Owners owners;
    if (position == count_ || !Fills(target, owners)) return;
    const Set bit = Set{1} << position;
    if ((has_owners_ & bit) == 0) tracked_[position].owners = owners;
    has_owners_ |= bit;
    if (tracked_[position].owners == owners) facts_.stored |= bit;
  }

  // Whether a store to the place is a filling store. If so, it sets `owners`.
  bool Fills(const Expression* place, Owners& owners) {
    steps_left_ = kSteps;
    std::array<bool, 3> is_taken = {};
    for (; VariableOf(place) == nullptr; place = ParentOf(place)) {
      const ast::Type& array = *ParentOf(place)->type;
      if (!array.Is(ast::TypeKind::kArray) || array.count == 0) return false;
      const std::optional<IdSum> index = SumOf(place->As<ast::Index>().index, 0, array.count - 1);
      if (!index || index->constant != 0) return false;
      // Each axis may move only one of the indices: `tile[id.x][id.x]` is a diagonal.
      for (size_t axis = 0; axis < 3; ++axis) {
        if (index->factors[axis] == 0) continue;
        if (is_taken[axis]) return false;
        is_taken[axis] = true;
      }
      // The axes so far reach every index below `reached`, so the next must step by just that.
      for (uint64_t reached = 1; reached < array.count;) {
        size_t axis = 0;
        while (axis < 3 && index->factors[axis] != reached) ++axis;
        if (axis == 3) return false;
        owners.bytes[axis] = static_cast<uint32_t>(reached * array.stride());
        owners.top[axis] = std::min(last_id_[axis], (array.count - 1) / index->factors[axis]);
        reached *= last_id_[axis] + 1;
      }
    }
    return true;
  }

  // Whether the condition is true in each invocation whose id goes up to `top`.
  bool AllPass(const Expression* condition, const PerAxis& top) {
    condition = SeeThroughLets(condition);
    const auto* binary = condition->If<ast::Binary>();
    if (binary == nullptr || --steps_left_ < 0) return false;
    if (binary->op == Op::kLogicalAnd)
      return AllPass(binary->left, top) && AllPass(binary->right, top);
    const std::optional<IdSum> left = SumOf(binary->left, 0);
    const std::optional<IdSum> right = SumOf(binary->right, 0);
    if (!left || !right) return false;
    const uint64_t greatest = left->Greatest(top);
    if (binary->op == Op::kLess) return greatest < right->constant;
    return greatest <= right->constant &&
           (binary->op == Op::kLessEqual ||
            (binary->op == Op::kEqual && right->Greatest(top) <= left->constant));
  }

  const Expression* SeeThroughLets(const Expression* value) {
    const ast::Variable* variable = VariableOf(value);
    const bool is_let = variable != nullptr && variable->kind == ast::DeclarationKind::kLet;
    return is_let && --steps_left_ >= 0 ? SeeThroughLets(variable->initializer) : value;
  }

  // One component of a value. The answer need be right only where it is at most `limit`, so a clamp
  // to that or more is no obstacle.
  std::optional<IdSum> SumOf(const Expression* value, uint32_t component,
                             uint32_t limit = INT32_MAX) {
    value = SeeThroughLets(value);
    if (!value->type->IsNarrowInteger() || --steps_left_ < 0) return std::nullopt;
    if (value->type->IsScalar()) component = 0;
    if (const ast::Value* known = ValueOf(value)) {
      const int64_t number = known->lanes[component].AsInt();
      if (number < 0 || number > INT32_MAX) return std::nullopt;
      return IdSum{.constant = static_cast<uint32_t>(number)};
    }
    switch (value->op) {
      case Op::kSwizzle:
        return SumOf(ParentOf(value), value->As<ast::Member>().swizzle[component], limit);
      case Op::kConvert:
      case Op::kBitcast: return SumOf(ParentOf(value), component, limit);
      case Op::kMin: {
        const std::optional<IdSum> last = SumOf(value->As<ast::Call>().arguments[1], component);
        if (!last || last->constant < limit) return std::nullopt;
        return SumOf(ParentOf(value), component, limit);
      }
      case Op::kAdd:
      case Op::kMultiply: return SumOf(value->As<ast::Binary>(), component);
      default: return SumOfInput(value, component);
    }
  }

  std::optional<IdSum> SumOf(const ast::Binary& binary, uint32_t component) {
    std::optional<IdSum> a = SumOf(binary.left, component);
    std::optional<IdSum> b = SumOf(binary.right, component);
    if (!a || !b) return std::nullopt;
    const bool adds = binary.op == Op::kAdd;
    const uint64_t greatest = a->Greatest(last_id_);
    if ((adds ? greatest + b->Greatest(last_id_) : greatest * b->Greatest(last_id_)) > INT32_MAX)
      return std::nullopt;
    if (!adds && a->factors != PerAxis{} && b->factors != PerAxis{}) return std::nullopt;
    for (size_t axis = 0; axis < 3; ++axis) {
      a->factors[axis] =
          a->factors[axis] * (adds ? 1 : b->constant) + b->factors[axis] * (adds ? 1 : a->constant);
    }
    a->constant = adds ? a->constant + b->constant : a->constant * b->constant;
    return a;
  }

  // An axis of size 1 gets no factor.
  std::optional<IdSum> SumOfInput(const Expression* value, uint32_t component) const {
    const bool is_member = value->op == Op::kMember;
    const ast::Variable* variable = VariableOf(is_member ? ParentOf(value) : value);
    const ast::Io* io = nullptr;
    for (size_t i = 0; variable != nullptr && i < entry_point_->parameters.size(); ++i) {
      if (entry_point_->parameters[i]->id != variable->id) continue;
      io = is_member ? variable->type->AsStruct().members[value->As<ast::Member>().index].io
                     : lowered_.source_entry_point->parameters[i]->io;
    }
    const bool is_index = io != nullptr && io->builtin == ast::BuiltinValue::kLocalInvocationIndex;
    if (!is_index && (io == nullptr || io->builtin != ast::BuiltinValue::kLocalInvocationId))
      return std::nullopt;
    IdSum sum;
    uint32_t step = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
      if (last_id_[axis] != 0 && (is_index || axis == component)) sum.factors[axis] = step;
      if (is_index) step *= last_id_[axis] + 1;
    }
    return sum;
  }

  const Lowered& lowered_;
  const ast::Function* entry_point_ = nullptr;
  PerAxis last_id_ = {};
  Tracked tracked_[kMostTracked];
  size_t count_ = 0;
  std::span<Set> spared_by_;  // By function: those of which it makes no unwritten read.

  // Of the function at hand.
  Set spared_ = 0;
  Set has_owners_ = 0;
  Facts facts_;
  int steps_left_ = 0;
};

}  // namespace

List<const ast::ModuleVariable*> FindUnwrittenReads(const Context& context) {
  UnwrittenReads reads(context.lowered, context.arena);
  if (!context.options.disable_range_analysis) reads.Analyze();
  Vector<const ast::ModuleVariable*> found(context.arena);
  for (const ast::ModuleVariable* variable : context.lowered.variables) {
    if (variable->space == ast::AddressSpace::kWorkgroup && reads.MayReadUnwritten(*variable))
      found.Push(variable);
  }
  return found.list();
}

}  // namespace umber::transform
