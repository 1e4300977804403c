// SPDX-License-Identifier: Apache-2.0
//
// Finds what the test of a loop must show, while the copy with no guards is made.

#include <algorithm>

#include "src/transform/clone/versions/loop_test.h"
#include "src/transform/robustness/index_clamps.h"

namespace umber::transform {
namespace {

// A `let` may be named many times over, so the search through them needs a limit of its own.
constexpr uint32_t kMostCeilingSteps = 400;
// Each may take the search through all that it calls.
constexpr uint32_t kMostLoopsRead = 64;

// Whether both are the same name, or the same path of members from one.
bool IsSamePath(const Expression* a, const Expression* b) {
  if (a == b) return true;
  if (a == nullptr || b == nullptr || a->op != b->op || a->type != b->type) return false;
  if (a->op == Op::kLoad)
    return IsSamePath(a->As<ast::Unary>().operand, b->As<ast::Unary>().operand);
  if (const auto* member = a->If<ast::Member>()) {
    const auto& other = b->As<ast::Member>();
    return member->index == other.index && member->swizzle.packed == other.swizzle.packed &&
           IsSamePath(member->object, other.object);
  }
  return VariableOf(a) != nullptr && VariableOf(a) == VariableOf(b);
}

}  // namespace

// A fixed value is evaluated ahead of the loop even if no iteration would, so it needs its guards.
// Other stages pay more for the driver's time than for a clamp.
LoopTest::LoopTest(Context& context, const RangeAnalysis& ranges)
    : context_(context),
      b_(context.builder),
      ranges_(ranges),
      enabled_(context.lowered.stage == Stage::kCompute && context.capabilities.copies_loops &&
               !context.options.disable_range_analysis && !context.options.disable_robustness &&
               !context.options.disable_integer_guards && !context.options.disable_loop_bounds),
      body_(context.arena),
      terms_(context.arena),
      accesses_(context.arena) {}

bool LoopTest::Begin(const ast::Loop& loop) {
  const Expression* condition = loop.condition;
  if (!enabled_ || condition == nullptr || loop.break_if != nullptr) return false;
  if (condition->op != Op::kLess && condition->op != Op::kLessEqual) return false;
  const std::optional<Update> update = ranges_.UpdateOf(loop);
  const auto& test = condition->As<ast::Binary>();
  if (!update || update->op != Op::kAdd || LocalReadBy(test.left) != update->counter) return false;
  if (++loops_read_ > kMostLoopsRead || !body_.Read(loop) || !body_.IsFixed(test.right))
    return false;
  if (update->amount != nullptr && !body_.IsFixed(update->amount)) return false;

  is_copying_ = true;
  condition_ = &test;
  update_ = *update;
  const auto* declare =
      loop.initializer != nullptr ? loop.initializer->If<ast::Declare>() : nullptr;
  declares_counter_ = declare != nullptr && declare->variable == update_.counter;
  steps_ = 0;
  last_ = {.op = Op::kLoad, .varies = true};
  terms_.Clear();
  accesses_.Clear();
  return true;
}

bool LoopTest::AddAccess(const ast::Index& access, const Expression* array) {
  if (array->type->count == 0 &&
      (!HasFixedLength(array) || IsGuardedByDevice(context_.options, array))) {
    return false;
  }
  if (!body_.IsSure(access)) return false;
  // A driver moves the clamp of a fixed index out of the loop by itself.
  const std::optional<Ceiling> ceiling = CeilingOf(access.index);
  if (!ceiling || ceiling->term == nullptr || !ceiling->term->varies) return false;

  for (Access& other : accesses_) {
    if (other.ceiling.term == ceiling->term && IsSamePath(other.array, array)) {
      other.ceiling.offset = std::max(other.ceiling.offset, ceiling->offset);
      return true;
    }
  }
  accesses_.Push({array, *ceiling});
  return true;
}

std::optional<LoopTest::Ceiling> LoopTest::CeilingOf(const Expression* index) {
  if (++steps_ > kMostCeilingSteps || !index->type->IsScalar() || !IsTracked(index->type))
    return std::nullopt;
  if (body_.IsFixed(index)) return Exactly(index);
  if (const ast::Variable* local = LocalReadBy(index)) {
    if (local == update_.counter) return Ceiling{&last_};
    if (local->mutations != 0 || local->initializer == nullptr || !body_.Declares(local))
      return std::nullopt;
    return CeilingOf(local->initializer);
  }
  // Between i32 and u32 the bits stay.
  if (index->op == Op::kConvert) return CeilingOf(index->As<ast::Call>().arguments[0]);
  const auto* binary = index->If<ast::Binary>();
  return binary != nullptr ? CeilingOf(*binary) : std::nullopt;
}

std::optional<LoopTest::Ceiling> LoopTest::CeilingOf(const ast::Binary& binary) {
  const Op op = binary.op;
  // Signed sums, products and left shifts have the bits of unsigned ones. The others do not.
  const bool grows_with_both = op == Op::kAdd || op == Op::kMultiply;
  const bool divides = op == Op::kDivide || op == Op::kRemainder || op == Op::kShiftRight;
  if (!grows_with_both && op != Op::kShiftLeft && (!divides || binary.type->IsSigned()))
    return std::nullopt;
  const std::optional<Ceiling> left = CeilingOf(binary.left);
  std::optional<Ceiling> right;
  if (grows_with_both) {
    right = CeilingOf(binary.right);
  } else if (body_.IsFixed(binary.right)) {
    right = Exactly(binary.right);
  }
  if (!left || !right) return std::nullopt;

  if (op == Op::kAdd) {
    const uint64_t offset = left->offset + right->offset;
    // A negative constant would always fail the test.
    if (offset > INT32_MAX) return std::nullopt;
    if (left->term == nullptr) return Ceiling{right->term, offset};
    if (right->term == nullptr) return Ceiling{left->term, offset};
    return Ceiling{Intern({op, left->term, right->term}), offset};
  }
  if (op != Op::kShiftLeft && op != Op::kShiftRight)
    return Ceiling{Intern({op, TermOf(*left), TermOf(*right)})};
  if (right->term != nullptr || right->offset > 31) return std::nullopt;
  return Ceiling{Intern({op == Op::kShiftLeft ? Op::kMultiply : Op::kDivide, TermOf(*left),
                         TermOf({.offset = uint64_t{1} << right->offset})})};
}

LoopTest::Ceiling LoopTest::Exactly(const Expression* fixed) {
  if (fixed->stage != ast::EvaluationStage::kRuntime) {
    const Interval known = ranges_.Of(fixed);
    if (known.low == known.high) return {.offset = static_cast<uint32_t>(known.low)};
  }
  return {Intern({.op = Op::kConvert, .source = fixed})};
}

LoopTest::Term* LoopTest::TermOf(Ceiling ceiling) {
  if (ceiling.term != nullptr && ceiling.offset == 0) return ceiling.term;
  Term* number = Intern({.most = ceiling.offset});
  return ceiling.term != nullptr ? Intern({Op::kAdd, ceiling.term, number}) : number;
}

LoopTest::Term* LoopTest::Intern(Term term) {
  for (Term* known : terms_) {
    if (known->op == term.op && known->left == term.left && known->right == term.right &&
        IsSamePath(known->source, term.source) &&
        (term.op != Op::kNone || known->most == term.most)) {
      return known;
    }
  }
  term.varies = term.left != nullptr && (term.left->varies || term.right->varies);
  terms_.Push(context_.arena.New<Term>(term));
  return terms_.back();
}

}  // namespace umber::transform
